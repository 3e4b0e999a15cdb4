import { existsSync } from 'node:fs';
import type { Archive } from '../archive/archive.ts';
import { ocrPathOf } from '../catalog/ocr/ocr-files.ts';
import type { Selection } from './selection.ts';

/** Returns the files with what OCR has read in the erased versions, unless a version that stays has the same content. */
export function erasedOcrFiles(archive: Archive, selection: Selection): string[] {
  if (!existsSync(archive.paths.ocr)) return [];
  const paths = [...selection.versions.values()].flatMap((version) => {
    const path = ocrPathOf(archive, version);
    // A kill may have left a draft.
    const files = [path, `${path}.new`].filter((file) => existsSync(file));
    const others = files.length > 0 ? archive.captures.at(version.url).filter((other) => !selection.takes(other)) : [];
    return others.some((other) => ocrPathOf(archive, other) === path) ? [] : files;
  });
  return [...new Set(paths)];
}
