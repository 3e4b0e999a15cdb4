import { join } from 'node:path';
import type { Archive } from '../archive/archive.ts';
import { FORMAT, readManifest, writeManifest } from '../archive/manifest.ts';
import { CrawlFolder } from '../crawl/folder/crawl-folder.ts';
import { upgradeKnownGapKey } from '../crawl/folder/format1.ts';
import { upgradeFrontierFile } from '../crawl/folder/frontier-file.ts';
import { SeedStore } from '../seeds/seed-store.ts';

/** Brings an archive of an earlier format to the present one. Each step can be repeated, and the number goes last. */
export async function upgradeArchive(archive: Archive): Promise<void> {
  if (readManifest(archive.path).format === FORMAT) return;
  for (const id of CrawlFolder.ids(archive)) await upgradeFrontierFile(join(archive.paths.crawls, id));
  // Rewriting also gives every line a checksum.
  archive.journal.rewrite((line) => (line.kind === 'knownGap' ? { ...line, key: upgradeKnownGapKey(line.key) } : line));
  // New archives fetch a page's parts whatever robots.txt says. This one goes on as it has.
  const seeds = new SeedStore(archive.journal);
  seeds.setDefaults({ robots: 'obey', ...seeds.defaults });
  writeManifest(archive.path, archive.name);
}
