import type { Archive } from '../archive/archive.ts';
import { FORMAT, readManifest, writeManifest } from '../archive/manifest.ts';

/** Brings an archive of an earlier format to the present one. Each step can be repeated, and the number goes last. */
export async function upgradeArchive(archive: Archive): Promise<void> {
  if (readManifest(archive.path).format === FORMAT) return;
  // Rewriting gives every line a checksum.
  archive.journal.rewrite((line) => line);
  writeManifest(archive.path, archive.name);
}
