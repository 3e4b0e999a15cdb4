// Loads a page as a new reader would, and tells what that reader sees.
import { z } from 'zod';
import type { Capture } from '../../archive/capture.ts';
import type { OpenPage } from '../../capture/browser/open-page.ts';
import type { VisitHistory } from '../../capture/browser/visit-history.ts';
import type { Inspection, ScriptError } from '../../capture/in-page/protocol.ts';
import type { CaptureRule } from '../../replay/lookup.ts';
import { isNoise } from './noise.ts';

export const PAGE_MS = 60_000;
const MAX_RESTS = 4;
const MAX_ADDRESS = 2000;

export interface PageToShow {
  url: string;
  capture: Capture;
  allows: CaptureRule;
  /** The page's text and picture were stored at this time, if it has any. */
  renderedAt: number | undefined;
}

/** The title, text, picture and errors are those of the loaded page. The rest is from after it was read through. */
export interface Sight extends Omit<Inspection, 'text'> {
  title: string;
  text: string;
  thumbnail: Buffer;
  errors: ScriptError[];
  revealedText: string;
}

const addresses = z.array(z.string().transform((url) => url.slice(0, MAX_ADDRESS)));
const inspection = z.object({
  text: z.string(),
  brokenPictures: addresses,
  failedFiles: addresses,
  asksToLogIn: z.boolean(),
}) satisfies z.ZodType<Inspection>;

/** Settling misses a script that computes in slices, as frameworks do, and the lazy pictures that it then shows. */
async function letRest(page: OpenPage): Promise<void> {
  const { tab } = page;
  for (let round = 0; round < MAX_RESTS; round++) {
    const [isResting] = await Promise.all([tab.callAgent(z.boolean(), 'rest'), tab.callSubframes(z.boolean(), 'rest')]);
    if (!(await page.run('settle')) && isResting !== false) return;
  }
}

/** Loads the page, and returns what a reader first sees. */
export async function loadAndPresent(page: OpenPage): ReturnType<OpenPage['present']> {
  await page.load();
  await letRest(page);
  return page.present();
}

/** Scrolls through a loaded page and opens what it has folded away. `original` undoes a rewritten address. */
export async function readThrough(
  page: OpenPage,
  presented: Awaited<ReturnType<OpenPage['present']>>,
  original = (url: string) => url,
): Promise<Sight> {
  if (await page.run('reveal')) await letRest(page);
  const [own, inFrames] = await Promise.all([
    page.tab.callAgent(inspection, 'inspect'),
    page.tab.callSubframes(inspection, 'inspect'),
  ]);
  const frames = own ? [own, ...inFrames] : inFrames;
  const listed = (kind: 'brokenPictures' | 'failedFiles') =>
    [...new Set(frames.flatMap((frame) => frame[kind]).map(original))].filter((url) => !isNoise(url));
  return {
    ...presented,
    revealedText: frames.map(({ text }) => text).join('\n'),
    brokenPictures: listed('brokenPictures'),
    failedFiles: listed('failedFiles'),
    asksToLogIn: own?.asksToLogIn ?? false,
  };
}

/** Tries the controls that a capture tries. */
export async function tryControls(page: OpenPage, history: VisitHistory): Promise<void> {
  if (await page.tab.callAgent(z.boolean(), 'probe', ...history.uselessControls(page.origin))) await page.run('reveal');
  await page.run('explore');
}
