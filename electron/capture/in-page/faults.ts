// Notes what goes wrong in a page, so that a check of its replay can tell what is new.
import { findAll, findByTag } from './dom.ts';
import { type Inspection, MAX_FAULTS, REJECTION } from './protocol.ts';

const MAX_MESSAGE = 200;
/** A picture this small counts a visit, and shows nothing. */
const PIXEL = 2;
const HINTS = 'link[rel~=prefetch i], link[rel~=preload i], link[rel~=modulepreload i]';

const errors = new Set<string>();
const failed: Element[] = [];

function note(message: string): void {
  if (errors.size < MAX_FAULTS) errors.add(message.slice(0, MAX_MESSAGE));
}

function onError(event: Event): void {
  if (event instanceof ErrorEvent) note(event.message);
  else if (event.target instanceof Element && failed.length < MAX_FAULTS) failed.push(event.target);
}

export function watchFaults(): void {
  addEventListener('error', onError, { capture: true });
  addEventListener('unhandledrejection', ({ reason }) => {
    note(`${REJECTION} ${reason instanceof Error ? reason.message : typeof reason}`);
  });
}

export function scriptErrors(): string[] {
  return [...errors];
}

function isBroken(picture: HTMLImageElement): boolean {
  if (!picture.complete || picture.naturalWidth > 0 || !picture.currentSrc) return false;
  const isPixel = ['width', 'height'].some((side) => Number.parseInt(picture.getAttribute(side) ?? '', 10) <= PIXEL);
  return !isPixel && picture.checkVisibility({ visibilityProperty: true });
}

function addressesOf(elements: Element[]): string[] {
  const addresses = elements.flatMap((element) => {
    return URL.parse(element.getAttribute('src') ?? element.getAttribute('href') ?? '', document.baseURI)?.href ?? [];
  });
  return [...new Set(addresses)];
}

export async function inspect(): Promise<Inspection> {
  const suspects = findByTag('img').filter(isBroken).slice(0, MAX_FAULTS);
  // A drawing without a size of its own has no natural width either, but it decodes.
  const decodings = await Promise.allSettled(suspects.map((picture) => picture.decode()));
  const broken = suspects.filter((_picture, at) => decodings[at]?.status === 'rejected');
  const needed = addressesOf(failed.filter((element) => element.matches('script, link[rel~=stylesheet i]')));
  const used = new Set([...needed, ...findByTag('img').map(({ currentSrc }) => currentSrc)]);
  return {
    brokenPictures: [...new Set(broken.map(({ currentSrc }) => currentSrc))],
    failedFiles: needed,
    hints: addressesOf(findAll(HINTS)).filter((url) => !used.has(url)),
    asksToLogIn: findAll('input[type=password]').some((field) => field.checkVisibility()),
  };
}
