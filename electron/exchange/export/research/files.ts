// Writes the original files and their texts for researchers, with a manifest and the link graph.
import { stringify } from 'csv-stringify/sync';
import { plainElements, textsUnder } from '../../../../shared/metadata/elements.ts';
import { isoSeconds } from '../../../../shared/url/timestamp.ts';
import type { Capture } from '../../../archive/capture.ts';
import type { CatalogRecord } from '../../../catalog/tables/records.ts';
import { readReferences } from '../../../crawl/extract/stored-references.ts';
import { CSV_FOR_SPREADSHEETS } from '../../../spreadsheet/formulas.ts';
import { stepOf, type Task, withProgress } from '../../../task.ts';
import type { Write } from '../../../warc/compress.ts';
import { codingsOf, decoded, pourDecoded } from '../../../warc/content-coding.ts';
import { archivedUrlOf, collectionOf } from '../../access-address.ts';
import { titleOfVersion } from '../../citations/about-version.ts';
import { FolderPacker, type PackedFile } from '../packer.ts';
import type { Selection } from '../selection.ts';
import { pathFor } from './file-names.ts';
import { readMe } from './read-me.ts';

const COLUMNS = 'file text address captured type bytes sha256 truncated title rights archived_copy record'.split(' ');
const LINK_KINDS = ['link', 'form', 'embed', 'frame', 'redirect'];

const csvLines = (rows: unknown[][], bom = false) => stringify(rows, { ...CSV_FOR_SPREADSHEETS, bom });

class ResearchFolder {
  readonly manifest = [csvLines([COLUMNS], true)];
  private readonly names = new Set<string>();

  constructor(
    private readonly selection: Selection,
    private readonly packer: FolderPacker,
    private readonly writeLinks: Write,
  ) {}

  async add(record: CatalogRecord): Promise<void> {
    const { selection, packer } = this;
    const { archive, catalog, publicUrl } = selection;
    const rights =
      textsUnder(plainElements(record.elements), 'rights').join('; ') || selection.collection?.record.rights;
    const files = new Map<string | null, PackedFile>();
    const texts = new Map<string, string>();
    for (const version of selection.versionsOf(record).filter((one) => !archive.captures.lossOf(one))) {
      const { stem, extension } = this.freePath(record, version);
      const key = version.digest ?? version.recordId;
      const file =
        files.get(key) ?? (await packer.add(`files/${stem}${extension}`, (write) => this.copy(version, write)));
      files.set(key, file);
      const text = selection.textOf(record, version);
      if (text && !texts.has(text)) texts.set(text, (await packer.add(`texts/${stem}.txt`, [text])).name);

      const { url, time, mime, truncated } = version;
      const link = archivedUrlOf(archive, { url, time, collection: collectionOf(catalog, record) }, publicUrl);
      const facts = [url, isoSeconds(time), mime, file.bytes, file.sha256, truncated && 'yes'];
      const described = [titleOfVersion(archive, record, version), rights, link, record.id];
      this.manifest.push(csvLines([[file.name, texts.get(text), ...facts, ...described]]));
      await this.addLinks(version);
      selection.written.add(version.id);
    }
  }

  /** Two versions may have been captured in one second. */
  private freePath({ id }: CatalogRecord, version: Capture) {
    const path = pathFor(id, version);
    const stem = this.names.has(path.stem) ? `${path.stem}-${this.names.size}` : path.stem;
    this.names.add(stem);
    return { ...path, stem };
  }

  private copy(version: Capture, write: Write): Promise<void> {
    return this.selection.archive.open(version, async ({ http, payload }) => {
      const isWhole = await pourDecoded(decoded(payload, http ? codingsOf(http.fields) : []), write, version.size);
      if (!isWhole) version.truncated = 'unspecified';
    });
  }

  private async addLinks(version: Capture): Promise<void> {
    const { references } = await readReferences(this.selection.archive, version);
    const edges = new Map(
      references.filter(({ kind }) => LINK_KINDS.includes(kind)).map((one) => [`${one.kind} ${one.url}`, one]),
    );
    const rows = Array.from(edges.values(), ({ url, kind }) => [version.url, isoSeconds(version.time), url, kind]);
    await this.writeLinks(Buffer.from(csvLines(rows)));
  }
}

export async function writeResearchFiles(selection: Selection, path: string, task: Task): Promise<void> {
  await selection.checkLosses();
  const packer = new FolderPacker(path, task.signal);
  const numbers = Array.from(selection.records()).flatMap(({ number, kind }) => (kind === 'harvested' ? [] : number));
  let manifest: string[] = [];
  await packer.add('links.csv', async (write) => {
    await write(Buffer.from(csvLines([['address', 'captured', 'target', 'kind']], true)));
    const folder = new ResearchFolder(selection, packer, write);
    let records = 0;
    for await (const number of withProgress(numbers, stepOf(task, 0, 0.85))) {
      const [record, before] = [selection.catalog.records.byNumber(number), selection.written.size];
      if (record) await folder.add(record);
      if (selection.written.size > before) records++;
    }
    selection.taken.records = records;
    ({ manifest } = folder);
  });
  await packer.add('manifest.csv', manifest);
  await packer.add('README.txt', [
    readMe(selection, packer.files.filter(({ name }) => name.startsWith('files/')).length),
  ]);
  await packer.finish(stepOf(task, 0.85, 1));
}
