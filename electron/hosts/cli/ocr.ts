import { formatCount } from '../../../shared/quantities.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { languageFiles } from '../../catalog/ocr/languages.ts';
import type { Engine } from '../../engine/engine.ts';
import { READING_SCANS } from '../../engine/scanning.ts';
import type { Options } from './definitions/program.ts';
import { ifStopped, updateCatalog, writing } from './host.ts';
import { printLine, warn } from './terminal/output.ts';

/** A command that only asks something waits for so much OCR, which takes a minute or two at most. */
const FEW = { pages: 20, pictures: 10 };

/** Reads the waiting scans if they are few. */
export async function readFewScans(engine: Engine, catalog: Catalog, { needsPictures = true } = {}): Promise<void> {
  const { pages, pictures } = catalog.scans.waiting;
  const withPictures = needsPictures && pictures > 0 && pictures <= FEW.pictures;
  if (pages <= FEW.pages && (pages > 0 || withPictures))
    await engine.jobs.run(READING_SCANS, (task) => catalog.readScansAsReader(task, withPictures));
}

/** Most pictures are photographs, so they are named only if `withPictures` is set. */
export function warnOfUnreadScans({ scans }: Catalog, withPictures: boolean): void {
  const { files, pictures } = scans.waiting;
  if (files > (withPictures ? 0 : pictures))
    warn(`OCR has yet to read ${formatCount(files, 'file')}, so there may be more to find. Run: stillweb ocr`);
}

export async function ocr({ archive, json, addLanguage = [] }: Options & { addLanguage?: string[] }): Promise<void> {
  const result = await writing(archive, async (engine) => {
    const catalog = await updateCatalog(engine);
    for (const path of addLanguage) await catalog.scans.addLanguage(path);
    const read = await engine.jobs
      .run(READING_SCANS, (task) => catalog.scans.read(task))
      .catch(ifStopped('It was stopped. What was read is kept; run it again for the rest.'));
    return { read, languages: Object.keys(languageFiles(catalog.archive)) };
  });
  await printLine(json ? JSON.stringify(result) : `${formatCount(result.read, 'file')} read.`);
}
