// A BagIt 1.0 bag (RFC 8493), laid out as Archivematica takes a transfer.
import { formatBytes } from '../../../../shared/quantities.ts';
import { oneLine } from '../../../../shared/text.ts';
import { isoDay } from '../../../../shared/url/timestamp.ts';
import { VERSION } from '../../../installation.ts';
import { institutionOf } from '../../../seeds/archive-settings.ts';
import { stepOf, type Task, withoutProgress } from '../../../task.ts';
import { dublinCore } from '../../formats/dublin-core.ts';
import { marc } from '../../formats/marc.ts';
import { mods } from '../../formats/mods.ts';
import { FolderPacker, type PackedFile } from '../packer.ts';
import { recordsAs } from '../single-file.ts';
import type { Selection } from '../selection.ts';
import { pathIndex, withWarcSet } from '../warc-set.ts';
import { addAnalyses } from './analyses.ts';
import { contentsOf } from './contents.ts';
import { addDocumentation } from './documentation.ts';
import { type Description, metadataCsv } from './metadata-csv.ts';
import { addRights } from './rights-csv.ts';

const WARCS = 'data/objects/warcs';

function manifest(files: PackedFile[]): string[] {
  return files.map(({ name, sha256 }) => `${sha256}  ${name}\n`);
}

function bagInfo(
  { title, operator }: Selection,
  { collection, institution }: Description,
  payload: PackedFile[],
): string[] {
  const bytes = payload.reduce((sum, file) => sum + file.bytes, 0);
  const tags = {
    'Bag-Software-Agent': `Stillweb ${VERSION}`,
    'Bagging-Date': isoDay(Date.now()),
    'Source-Organization': institution.name,
    'Organization-Address': [institution.address, institution.country].filter(Boolean).join(', '),
    'Contact-Name': institution.contact,
    'Contact-Email': institution.email || operator?.email,
    'External-Description': collection?.record.description ?? `Web captures from ${collection?.name ?? title}`,
    'Bag-Group-Identifier': collection && (collection.record.identifier ?? collection.name),
    'Bag-Size': formatBytes(bytes),
    'Payload-Oxum': `${bytes}.${payload.length}`,
  };
  return Object.entries(tags).flatMap(([tag, value]) => (value ? `${tag}: ${oneLine(value)}\n` : []));
}

export async function writeBag(selection: Selection, path: string, task: Task): Promise<void> {
  const packer = new FolderPacker(path, task.signal);
  const institution = institutionOf(selection.archive.journal);
  const description: Description = { institution, partOf: [] };
  await withWarcSet(selection, { packer, folder: WARCS }, stepOf(task, 0, 0.7), async (set) => {
    await packer.add('data/objects/indexes/index.cdxj', set.index.cdxj());
    await packer.add('data/objects/indexes/index.cdx', set.index.cdx());
    await packer.add('data/objects/indexes/path-index.txt', pathIndex(set, WARCS));
    const contents = await contentsOf(selection, set, withoutProgress(task));
    description.collection = contents.collection;
    description.partOf = contents.partOf;
    await packer.add('data/metadata/metadata.csv', [await metadataCsv(selection, description, set, WARCS, task)]);
    await addRights(selection, contents, packer, { folder: WARCS, country: institution.country });
    // MODS allows no collection without a record.
    for (const [name, format] of Object.entries(
      selection.taken.records > 0 ? { dc: dublinCore, mods, marcxml: marc } : {},
    )) {
      await packer.add(`data/metadata/records/${name}.xml`, recordsAs(format, selection));
    }
    await addAnalyses(selection, set.captures, packer, stepOf(task, 0.7, 0.78));
    await addDocumentation(selection, set.captures, packer, stepOf(task, 0.78, 0.85));
  });
  const payload = [...packer.files];
  await packer.add('bagit.txt', ['BagIt-Version: 1.0\nTag-File-Character-Encoding: UTF-8\n']);
  await packer.add('bag-info.txt', bagInfo(selection, description, payload));
  await packer.add('manifest-sha256.txt', manifest(payload));
  await packer.add('tagmanifest-sha256.txt', manifest(packer.files.slice(payload.length)));
  await packer.finish(stepOf(task, 0.85, 1));
}
