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

/** Returns the texts of a version's snapshots, except those that are more secret than the version itself. */
export function snapshotTextsOf({ captures }: Archive, { crawl, url, restricted }: Capture): Capture[] {
  return captures.inCrawl(crawl, `urn:snapshot-text:${url}`).filter((text) => text.restricted <= restricted);
}
