import type { ExportFormat } from '../../../shared/api/sheet.ts';
import { ACCESS, plainElements, REVIEWED } from '../../../shared/metadata/elements.ts';
import { type Value, writeTable } from '../../spreadsheet/write-table.ts';
import type { Catalog } from '../catalog.ts';
import type { CatalogRecord } from '../tables/records.ts';
import { cellsOf, digestOf, HEADINGS, writeCheck } from './cells.ts';

/** Writes a row for each record, and a column for each element of the template and any other that is in use. */
export async function writeRecordSheet(
  { templates, mirror }: Catalog,
  records: AsyncIterable<CatalogRecord>,
  format: ExportFormat,
  linkOf: (record: CatalogRecord) => string | undefined,
): Promise<Buffer> {
  const widths = new Map(
    [REVIEWED, ACCESS, ...templates.current().elements.map(({ name }) => name)].map((name) => [name, 1]),
  );
  const rows: { lead: Value[]; cells: Map<string, string[]>; link?: string; check: string }[] = [];
  for await (const record of records) {
    const { id, number, url, elements, isReviewed } = record;
    const edits = mirror.editsOf(id);
    if (!isReviewed) delete edits[REVIEWED];
    const values = Object.entries(plainElements({ ...elements, ...edits }));
    const cells = new Map(values.map(([element, texts]) => [element, cellsOf(texts)]));
    for (const [element, { length }] of cells) widths.set(element, Math.max(widths.get(element) ?? 1, length));
    const check = new Map(
      values.map(([element, texts]) => [element, { digest: digestOf(texts), isEdited: element in edits }]),
    );
    rows.push({ lead: [id, url, number], cells, link: linkOf(record), check: writeCheck(check) });
  }

  const columns = [...widths].flatMap(([element, width]) =>
    Array.from({ length: width }, (_, at) => ({ element, at })),
  );
  const named: Record<string, string> = { [REVIEWED]: HEADINGS.reviewed, [ACCESS]: HEADINGS.access };
  const hasLinks = rows.some(({ link }) => link);
  const headings = [
    HEADINGS.id,
    HEADINGS.url,
    HEADINGS.number,
    ...columns.map(({ element }) => named[element] ?? element),
    ...(hasLinks ? [HEADINGS.archivedUrl] : []),
    HEADINGS.check,
  ];
  const table = rows.map(({ lead, cells, link = '', check }) => [
    ...lead,
    ...columns.map(({ element, at }) => cells.get(element)?.[at] ?? ''),
    ...(hasLinks ? [link] : []),
    check,
  ]);
  return writeTable([headings, ...table], format, 'Records');
}
