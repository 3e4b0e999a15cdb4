// Notes what goes wrong in a page, so that a check of its replay can tell what is new.
import { findAll, findByTag } from './dom.ts';
import { type Inspection, MAX_FAULTS, type ScriptError } from './protocol.ts';

const MAX_MESSAGE = 200;
/** A picture this small counts a visit, and shows nothing. */
const PIXEL = 2;

const errors = new Map<string, boolean>();
const failed = new Set<Element>();

function note(message: string, isThrown: boolean): void {
  if (errors.size < MAX_FAULTS) errors.set(message.slice(0, MAX_MESSAGE), isThrown);
}

function onError(event: Event): void {
  if (event instanceof ErrorEvent) note(event.message, true);
  else if (event.target instanceof Element) failed.add(event.target);
}

export function watchFaults(): void {
  addEventListener('error', onError, { capture: true });
  addEventListener('unhandledrejection', ({ reason }) => {
    note(`Unhandled rejection: ${reason instanceof Error ? reason.message : typeof reason}`, false);
  });
}

export function scriptErrors(): ScriptError[] {
  return Array.from(errors, ([message, isThrown]) => ({ message, isThrown }));
}

function isBroken(picture: HTMLImageElement): boolean {
  if (!picture.complete || picture.naturalWidth > 0 || !picture.currentSrc) return false;
  const isPixel = ['width', 'height'].some((side) => Number.parseInt(picture.getAttribute(side) ?? '', 10) <= PIXEL);
  return !isPixel && picture.checkVisibility();
}

function addressOf(element: Element): string | undefined {
  return URL.parse(element.getAttribute('src') ?? element.getAttribute('href') ?? '', document.baseURI)?.href;
}

export function inspect(): Inspection {
  const broken = findByTag('img').filter(isBroken).slice(0, MAX_FAULTS);
  const needed = [...failed].filter((element) => element.matches('script, link[rel~=stylesheet i]'));
  return {
    text: document.body?.innerText ?? '',
    brokenPictures: [...new Set(broken.map(({ currentSrc }) => currentSrc))],
    failedFiles: [...new Set(needed.flatMap((element) => addressOf(element) ?? []))],
    asksToLogIn: findAll('input[type=password]').some((field) => field.checkVisibility()),
  };
}
