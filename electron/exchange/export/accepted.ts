import type { SignOff } from '../../../shared/api/sign-off.ts';
import type { Archive } from '../../archive/archive.ts';
import { CrawlFolder } from '../../crawl/folder/crawl-folder.ts';
import { Reviews } from '../../quality/review/reviews.ts';

/** The sign-offs that stand, of the captures that the archive still has. */
export function signOffsIn(archive: Archive): SignOff[] {
  const ids = new Set(CrawlFolder.ids(archive));
  return new Reviews(archive.journal).all().filter(({ capture }) => ids.has(capture));
}

/** By seed, the crawls in which it was accepted, with the patches that mend them. */
export function acceptedCrawls(archive: Archive, only?: string): Map<string, Set<string>> {
  const folders = CrawlFolder.all(archive);
  const bySeed = new Map<string, Set<string>>();
  for (const { capture, seed, verdict } of signOffsIn(archive)) {
    if (verdict === 'rejected' || capture !== (only ?? capture)) continue;
    const patches = folders.filter(({ settings }) => settings.patchOf === capture).map(({ id }) => id);
    bySeed.set(seed, new Set([...(bySeed.get(seed) ?? []), capture, ...patches]));
  }
  return bySeed;
}
