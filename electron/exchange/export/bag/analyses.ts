import { matchesMime } from '../../crate/programs.ts';
import type { Task } from '../../../task.ts';
import type { Write } from '../../../warc/compress.ts';
import { makeCrate } from '../../crate/crate.ts';
import { CRATE, CRATES_END, CRATES_START, crateXml, recordReference } from '../../crate/crate-xml.ts';
import type { Packer } from '../packer.ts';
import type { Selection } from '../selection.ts';

/** Adds what the user's analysers say of each version in the bag. The crates refer to the WARC records for the content. */
export async function addAnalyses(selection: Selection, captures: Set<number>, packer: Packer, task: Task) {
  const { archive, catalog, analysers } = selection;
  if (analysers.length === 0) return;
  const wanted = Array.from(selection.records()).flatMap((record) => {
    if (!analysers.some((one) => matchesMime(one, record.mime))) return [];
    // Versions with the same source have the same bytes, and are examined once.
    const held = catalog.versions.of(record.number).filter(({ capture, source }) => source && captures.has(capture));
    return [...new Map(held.map(({ source, capture }) => [source, capture])).values()];
  });
  if (wanted.length === 0) return;
  await packer.add('data/metadata/analyses.xml', async (write: Write) => {
    await write(Buffer.from(CRATES_START));
    for (const [at, id] of wanted.entries()) {
      const crate = await makeCrate(catalog, { capture: archive.captures.byId(id) }, analysers, task.signal);
      const { xml } = crateXml({ ...crate, data: undefined }, CRATE.schema, recordReference);
      await write(Buffer.from(`${xml}\n`));
      task.report(at, wanted.length);
    }
    await write(Buffer.from(CRATES_END));
  });
}
