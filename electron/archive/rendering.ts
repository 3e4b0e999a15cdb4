import type { Archive } from './archive.ts';
import type { Capture } from './capture.ts';

/** Returns what the browser saw of a page that went through it. */
export function renderingOf(
  archive: Archive,
  { crawl, url }: Pick<Capture, 'crawl' | 'url'>,
  kind: 'text' | 'thumbnail',
): Capture | undefined {
  return archive.captures.inCrawl(crawl, `urn:${kind}:${url}`)[0];
}
