import { canPress, press, pressed } from '../controls.ts';
import { growth } from '../dom.ts';
import { requests } from '../requests.ts';

/** A behaviour is one way to reveal content. The page settles after each action. */
export interface Behaviour {
  name: string;
  /** Limits the actions on one page. */
  budget: number;
  /** Returns the next action, or undefined if there is none to take. */
  next(): (() => void) | undefined;
}

let longestText = 0;

/** Grows when the page fetches something, adds something new or gets longer. Going back and forth is no progress. */
export function progress(): number {
  longestText = Math.max(longestText, document.documentElement.textContent?.length ?? 0);
  return requests.count + growth.nodes + longestText;
}

export function pressEachOnce(find: () => Element[]): Behaviour['next'] {
  return () => {
    const control = find().find((element) => !pressed.has(element) && canPress(element));
    return control && (() => void press(control));
  };
}

/** Goes on pressing a control for as long as `measure` shows that it brings something new. */
export function pressWhileProductive(find: () => Element[], measure: () => number): Behaviour['next'] {
  const spent = new WeakSet<Element>();
  let last: { control: Element; before: number } | undefined;
  return () => {
    if (last && last.before === measure()) spent.add(last.control);
    last = undefined;
    const control = find().find((element) => !spent.has(element) && canPress(element));
    if (!control) return undefined;
    return () => {
      last = { control, before: measure() };
      press(control);
    };
  };
}
