// Finds the pictures, styles and media of a page, which can change while its own bytes stay the same.
import QuickLRU from 'quick-lru';
import type { Capture } from '../../archive/capture.ts';
import { storedExchange } from '../../capture/recorder.ts';
import { extract } from '../../crawl/extract/extract.ts';
import { isNoise } from '../check/noise.ts';
import type { SiteCapture } from './site-capture.ts';

const VISIBLE = /^(?:image|audio|video)\/|^text\/css$/;

/** Maps each address to its digest, or to undefined if it was not captured. */
type Parts = Map<string, string | undefined>;

export class PageParts {
  private readonly ofStyleSheets = new QuickLRU<number, string[]>({ maxSize: 200 });

  constructor(private readonly side: SiteCapture) {}

  async of(page: Capture): Promise<Parts> {
    const parts: Parts = new Map();
    const urls = new Set(await this.embedsOf(page, 'document'));
    for (const url of urls) {
      const part = this.side.responseFor(url);
      if (part?.status !== 200 || part.truncated) parts.set(url, undefined);
      else if (VISIBLE.test(part.mime ?? '')) parts.set(url, part.digest ?? undefined);
      if (part?.mime !== 'text/css') continue;
      const nested = this.ofStyleSheets.get(part.id) ?? (await this.embedsOf(part, 'embed'));
      this.ofStyleSheets.set(part.id, nested);
      for (const further of nested) urls.add(further);
    }
    return parts;
  }

  private async embedsOf(capture: Capture, use: 'document' | 'embed'): Promise<string[]> {
    const { archive } = this.side;
    const { references } = await extract(archive, await storedExchange(archive, capture), use, []);
    return references.filter(({ kind, url }) => kind === 'embed' && !isNoise(url)).map(({ url }) => url);
  }
}

/** Tells whether any picture, style or recording has other content in the other crawl. */
export function haveOtherParts({ archive, crawls }: SiteCapture, other: SiteCapture): boolean {
  return archive.captures.typesThatDiffer(crawls, other.crawls).some((mime) => VISIBLE.test(mime ?? ''));
}

/** Returns the changed parts. One that has only moved, or that the other crawl missed, does not count. */
export function changedParts(before: Parts, after: Parts): string[] {
  const onlyIn = (own: Parts, other: Parts) => {
    const known = new Set(other.values());
    const wasMissed = (url: string) => other.has(url) && other.get(url) === undefined;
    return [...own].filter(([url, digest]) => digest && !known.has(digest) && !wasMissed(url)).map(([url]) => url);
  };
  return [...new Set([...onlyIn(after, before), ...onlyIn(before, after)])];
}
