import { formatCount } from '../../../shared/quantities.ts';
import type { Capture } from '../../archive/capture.ts';
import type { Task } from '../../task.ts';
import type { Write } from '../../warc/compress.ts';
import { makeCrate } from '../crate/crate.ts';
import { CRATE, CRATES_END, CRATES_START, crateXml, recordReference } from '../crate/crate-xml.ts';
import { storedBytesUrl } from '../serving/site.ts';
import type { Selection } from './selection.ts';
import { writeSingleFile } from './single-file.ts';

/** Writes one XML file with a crate for each chosen version, made one at a time. */
export function writeCrates(selection: Selection, path: string, task: Task): Promise<void> {
  const { catalog, analysers, publicUrl, notes } = selection;
  const referTo = (capture: Capture) => (publicUrl ? storedBytesUrl(publicUrl, capture) : recordReference(capture));

  async function fill(write: Write): Promise<void> {
    await selection.checkLosses();
    const total = Array.from(selection.records(), ({ number }) => number).length;
    const counts = { done: 0, referred: 0, failed: 0 };
    await write(Buffer.from(CRATES_START));
    for (const record of selection.records()) {
      for (const capture of record.capture === null ? [undefined] : selection.versionsOf(record)) {
        const crate = await makeCrate(catalog, { record, capture }, analysers, task.signal);
        await write(Buffer.from(`${crateXml(crate, CRATE.schema, referTo).xml}\n`));
        if (!crate.data) counts.referred++;
        if (capture) selection.written.add(capture.id);
        if (crate.analyses.some(({ error }) => error)) counts.failed++;
      }
      task.report(++counts.done, total);
    }
    await write(Buffer.from(CRATES_END));
    if (counts.referred > 0)
      notes.push(`Given by reference, as too large or not held: ${formatCount(counts.referred, 'resource')}.`);
    if (counts.failed > 0)
      notes.push(`An analyser failed on ${formatCount(counts.failed, 'resource')}, as noted in the file.`);
  }
  return writeSingleFile(path, fill, task);
}
