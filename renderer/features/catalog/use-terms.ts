import { create } from 'zustand';
import type { Output } from '../../../shared/api/contract.ts';
import { type ElementTexts, normalizeValues } from '../../../shared/metadata/elements.ts';
import { offersTerms, type Template, type Term } from '../../../shared/metadata/template.ts';
import { resetWithArchive } from '../../app/store.ts';
import type { Suggestion } from '../../ui/suggest-input.tsx';
import { WordIndex } from '../../ui/word-index.ts';

const SHOWN = 100;

/** Holds the terms of one element's pick list, and after them the values that were typed into it before. */
class Terms {
  private readonly listed = new WordIndex<Suggestion>();
  private readonly used = new WordIndex<Suggestion>();
  private readonly known = new Set<string>();

  /** A long list takes a moment to index, so what is given waits until something is looked up. */
  constructor(
    private unindexedTerms: Term[],
    private unindexedValues: string[],
  ) {}

  addUsed(texts: string[]): void {
    this.unindexedValues.push(...texts);
  }

  find(text: string): Suggestion[] {
    for (const { label, also } of this.unindexedTerms) {
      this.known.add(label);
      this.listed.add({ label, detail: also }, `${label} ${also ?? ''}`);
    }
    for (const label of this.unindexedValues) {
      if (!this.known.has(label)) this.used.add({ label, detail: 'Used before' }, label);
      this.known.add(label);
    }
    [this.unindexedTerms, this.unindexedValues] = [[], []];
    return [this.listed, this.used].flatMap((index) => index.find(text, SHOWN));
  }
}

const useAllTerms = create<{ byElement: Map<string, Terms> }>(() => ({ byElement: new Map() }));

resetWithArchive(useAllTerms);

export function setTerms({ elements }: Template, { lists, used }: Output<'catalog.terms'>): void {
  const entries = elements
    .filter(offersTerms)
    .map(({ name, vocabulary = '' }) => [name, new Terms(lists[vocabulary] ?? [], used[name] ?? [])] as const);
  useAllTerms.setState({ byElement: new Map(entries) });
}

/** Offers what was typed into one record in the next, without waiting for the engine. */
export function rememberTerms(values: ElementTexts): void {
  const { byElement } = useAllTerms.getState();
  for (const [element, texts] of Object.entries(values)) byElement.get(element)?.addUsed(normalizeValues(texts));
}

/**
 * Finds the terms of an element's pick list, and the values that were typed into it before. A term that is typed in
 * full comes first, or the arrow and Enter would put a longer one in its place.
 */
export function useTerms(element: string, isWanted: boolean): (text: string) => Suggestion[] {
  const terms = useAllTerms((state) => state.byElement.get(element));
  return (text) => {
    const found = isWanted && terms ? terms.find(text) : [];
    const others = found.filter(({ label }) => label !== text);
    return others.length === 0 ? [] : [...found.filter(({ label }) => label === text), ...others];
  };
}
