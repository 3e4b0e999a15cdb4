import { api } from '../../app/api.ts';
import { useLoaded } from '../../ui/queries.ts';
import type { Suggestion } from '../../ui/suggest-input.tsx';
import { WordIndex } from '../../ui/word-index.ts';
import { useCatalog } from './state.ts';

const SHOWN = 100;
/** A long pick list takes a moment to index, so that is done once for each set-up. */
const listIndexes = new WeakMap<object, Map<string, WordIndex<Suggestion>>>();

async function indexesFor(element: string, setup: object): Promise<WordIndex<Suggestion>[]> {
  const { listed, used } = await api.call('catalog.terms', { element });
  const ofSetup = listIndexes.get(setup) ?? new Map<string, WordIndex<Suggestion>>();
  const list = ofSetup.get(element) ?? new WordIndex<Suggestion>();
  if (!ofSetup.has(element))
    for (const { label, also } of listed) list.add({ label, detail: also }, `${label} ${also ?? ''}`);
  listIndexes.set(setup, ofSetup.set(element, list));

  const labels = new Set(listed.map(({ label }) => label));
  const before = new WordIndex<Suggestion>();
  for (const label of used.filter((text) => !labels.has(text))) before.add({ label, detail: 'Used before' }, label);
  return [list, before];
}

/** Finds the terms of an element's pick list, and the values that were typed into it before. */
export function useTerms(element: string, isWanted: boolean): (text: string) => Suggestion[] {
  const setup = useCatalog((state) => state.setup);
  const load = async () => (setup ? indexesFor(element, setup) : []);
  const { value = [] } = useLoaded('terms', { element, setup }, load, { isWanted });
  return (text) => value.flatMap((index) => index.find(text, SHOWN)).filter(({ label }) => label !== text);
}
