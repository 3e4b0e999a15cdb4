// Works the fields and lists that a script listens to. No form is submitted.
import { isHarmless, press, pressKey } from '../controls.ts';
import { findByTag, growth, markCollected } from '../dom.ts';
import { isHeard } from '../listeners.ts';
import { navigations } from '../navigations.ts';
import type { Behaviour } from './behaviour.ts';
import { fetchCount, Patience, trials } from './trials.ts';

const TEXT_FIELDS = ':is([type=search i], [type=text i], :not([type])):not(:disabled)';
const SEARCH_MARKUP = '[type=search i], [role=searchbox], :is(search, [role=search]) *, [name=q], [name=s]';
const SEARCH_WORDS =
  /search|query|filter|such|cherch|busca|pesquis|cerca|zoek|sök|søg|søk|szukaj|поиск|найти|検索|搜索|搜尋|검색|بحث/i;
/** The word is the same on every page, so that a site's suggestions for it are stored once. */
const TYPED = 'the';

function kindOf(control: Element): string {
  const marks = ['id', 'name', 'class'].map((name) => control.getAttribute(name));
  return [control.localName, ...marks].join(' ').slice(0, 200);
}

function isPosted(control: HTMLInputElement | HTMLSelectElement): boolean {
  return control.form?.getAttribute('method')?.toLowerCase() === 'post';
}

function isSearchField(field: HTMLInputElement): boolean {
  const names = ['id', 'name', 'class', 'placeholder', 'aria-label'].map((name) => field.getAttribute(name));
  return field.matches(SEARCH_MARKUP) || SEARCH_WORDS.test(names.join(' '));
}

function focus(field: HTMLInputElement): void {
  field.dispatchEvent(new PointerEvent('mouseover', { bubbles: true }));
  field.focus({ preventScroll: true });
  // A hidden field, or one in a window without focus, gets no events from the browser.
  if (!document.hasFocus() || !field.matches(':focus')) {
    field.dispatchEvent(new FocusEvent('focus'));
    field.dispatchEvent(new FocusEvent('focusin', { bubbles: true, composed: true }));
  }
  press(field);
}

function enter(field: HTMLInputElement, text: string): void {
  const key = text.at(-1) ?? 'Backspace';
  pressKey(field, key, text ? key.toUpperCase().charCodeAt(0) : 8, () => {
    // Frameworks replace the field's own setter, and would take a value set through it for their own.
    Reflect.set(HTMLInputElement.prototype, 'value', text, field);
    field.dispatchEvent(new InputEvent('input', { bubbles: true, composed: true, inputType: 'insertText', data: key }));
  });
}

const seenFields = new WeakSet<Element>();
const seenKinds = new Set<string>();
let steps: (() => void)[] = [];

function stepsFor(field: HTMLInputElement): (() => void)[] {
  const { value } = field;
  const typing = [() => enter(field, TYPED), () => enter(field, value)];
  // The links that a field suggests belong to a word that no reader asked for.
  const dropSuggestions = markCollected();
  const mayType = isSearchField(field) && !field.readOnly;
  return [() => focus(field), ...(mayType ? typing : []), () => pressKey(field, 'Escape', 27), dropSuggestions];
}

export const fields: Behaviour = {
  name: 'fields',
  budget: 100,
  next() {
    if (steps.length > 0) return steps.shift();
    // Each language or version of a manual has an index of its own.
    const section = location.pathname
      .split('/')
      .slice(1, -1)
      .slice(0, 2)
      .join('/')
      .replace(/\d{4,}.*/, '');
    for (const field of findByTag('input').filter((input) => input.matches(TEXT_FIELDS))) {
      const kind = `${kindOf(field)} ${section.slice(0, 90)}`;
      if (seenFields.has(field) || trials.isUseless(kind)) continue;
      seenFields.add(field);
      const isWanted = isSearchField(field) ? isHeard(field, 'typing') : isHeard(field, 'focus') && !isPosted(field);
      if (!isWanted || seenKinds.has(kind.replace(/\d+/g, ''))) continue;
      seenKinds.add(kind.replace(/\d+/g, ''));
      // A field loads the same code on every page, so a few pages are enough whatever it brings.
      trials.report(kind, false);
      steps = stepsFor(field);
      return steps.shift();
    }
    return undefined;
  },
};

const chosen = new WeakSet<Element>();
const patience = new Patience<HTMLSelectElement>(3, () => fetchCount() + navigations.attempts + growth.addresses);
const listKind = (list: HTMLSelectElement) => `${kindOf(list)} ${list.length} ${list.options[1]?.value.slice(0, 50)}`;

function choose(list: HTMLSelectElement, option: HTMLOptionElement): void {
  for (const passed of [option, ...list.selectedOptions]) chosen.add(passed);
  patience.begin(list);
  option.selected = true;
  for (const type of ['input', 'change']) list.dispatchEvent(new Event(type, { bubbles: true }));
}

export const choices: Behaviour = {
  name: 'choices in lists',
  budget: 300,
  next() {
    const last = patience.conclude();
    if (last) trials.report(listKind(last.target), last.ledSomewhere);
    // A later list may depend on an earlier one, so it is worked first.
    for (const list of findByTag('select').reverse()) {
      if (list.disabled || isPosted(list) || !patience.lastsFor(list) || !isHeard(list, 'change')) continue;
      if (trials.isUseless(listKind(list))) continue;
      const option = [...list.options].find((one) => !one.selected && !chosen.has(one) && isHarmless(one));
      if (option) return () => choose(list, option);
    }
    return undefined;
  },
};
