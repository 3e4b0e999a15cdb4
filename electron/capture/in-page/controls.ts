// Decides which controls may be pressed, and presses them.
import { isCommand, isHarmfulLink, mentionsHarm } from '../../../shared/scope/harm.ts';
import { isRoute, withoutFragment } from '../../../shared/url/address.ts';
import { findControls } from './dom.ts';
import { pageListensFor, pressable } from './listeners.ts';
import { onceAStep } from './once-a-step.ts';
import { requests } from './requests.ts';

const BUTTONS = 'button, [role=button], input[type=button], [onclick], a[href="#"], a[href^="javascript:" i]';
const FIELDS = 'form, select, textarea, label, video, audio, input:not([type=button], [type=submit], [type=image])';
/** An element with more descendants than this only handles the presses of its children. */
const MAX_PARTS = 30;

export const pressed = new WeakSet<Element>();

export function labelOf(element: Element): string {
  const named = ['aria-label', 'title'].map((name) => element.getAttribute(name));
  const text = element instanceof HTMLInputElement ? element.value : element.textContent?.trim().slice(0, 200);
  const label =
    text && /\p{L}/u.test(text)
      ? text
      : (named.find(Boolean) ?? element.getAttribute('alt') ?? element.querySelector('img')?.alt ?? text);
  return (label ?? '').replace(/\s+/g, ' ').trim();
}

function submitsOrResets(element: Element): boolean {
  const button = element.closest<HTMLButtonElement | HTMLInputElement>('button, input');
  if (!button?.form || button.type === 'button') return false;
  const method = button.getAttribute('formmethod') ?? button.form.getAttribute('method') ?? '';
  // A script may post any form that a person types into.
  return (
    /post/i.test(method) || button.form.querySelector('textarea, input:not([type=hidden], [type=submit])') !== null
  );
}

/** Returns true if neither its words, its markup nor its form suggest that a press changes anything. */
export function isHarmless(element: Element): boolean {
  if (element.matches(`:disabled, [aria-disabled=true], [data-method], [data-confirm], ${FIELDS}`)) return false;
  if (submitsOrResets(element)) return false;
  const link = element.closest('a');
  if (link?.href && /^https?:/.test(link.href) && isHarmfulLink(link.href)) return false;
  const label = labelOf(element);
  const names = ['aria-label', 'title', 'id', 'name', 'data-action', 'onclick'].map((name) =>
    element.getAttribute(name),
  );
  // An icon is known by its class.
  const icons = /\p{L}/u.test(label) ? [] : [element, ...element.children].map((part) => part.getAttribute('class'));
  const namesTopic = element.matches('[role=tab], [aria-expanded], summary, h2, h3, h4, dt');
  const picture = element instanceof HTMLImageElement ? element : element.querySelector('img');
  const marks = [...names, ...icons, icons.length > 0 ? picture?.src.split('/').at(-1) : ''];
  return !(namesTopic ? isCommand(label) : mentionsHarm(label)) && !marks.some((mark) => mark && mentionsHarm(mark));
}

/** Tells whether the element is a link to a hash route, which is shown in its turn and never pressed as a control. */
export function leadsToRoute(element: Element): boolean {
  const isLink = element instanceof HTMLAnchorElement && isRoute(element.hash);
  return isLink && (pageListensFor('hashchange') || pageListensFor('popstate'));
}

/** Returns the address of the other page that a press on the element would open, or undefined if there is none. */
export function linkedPage(element: Element): URL | undefined {
  const link = element.closest('a');
  if (link && leadsToRoute(link)) return new URL(link.href);
  const url = link?.getAttribute('href')?.startsWith('#') ? null : URL.parse(String(link?.href));
  return url?.protocol.startsWith('http') && withoutFragment(url.href) !== withoutFragment(location.href)
    ? url
    : undefined;
}

export function canPress(element: Element): boolean {
  return element.isConnected && isHarmless(element) && element.checkVisibility({ visibilityProperty: true });
}

/** Lists everything that looks like a button or handles a press itself. */
export const buttons = onceAStep((): Element[] => {
  const small = [...pressable].filter(
    (element) => !element.firstElementChild || !element.getElementsByTagName('*')[MAX_PARTS],
  );
  return [...new Set([...findControls(BUTTONS), ...small])];
});

/** Presses an element as a mouse does. Returns false if the click's default action was prevented. */
export function press(element: Element): boolean {
  pressed.add(element);
  if (element.closest('form[method=post i]')) requests.mayPost = false;
  const init = { bubbles: true, cancelable: true, composed: true, view: window, pointerType: 'mouse', isPrimary: true };
  for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup']) {
    element.dispatchEvent(new PointerEvent(type, init));
  }
  return element.dispatchEvent(new PointerEvent('click', init));
}

/** Presses a key. `whileDown` makes the change that the key stands for. */
export function pressKey(element: Element, key: string, keyCode: number, whileDown = () => {}): void {
  const init = { key, keyCode, which: keyCode, bubbles: true, cancelable: true, composed: true };
  element.dispatchEvent(new KeyboardEvent('keydown', init));
  whileDown();
  element.dispatchEvent(new KeyboardEvent('keyup', init));
}
