// Archivematica describes files and folders, a row each. An element with several values has several columns.
import { stringify } from 'csv-stringify/sync';
import { isoDay } from '../../../../shared/url/timestamp.ts';
import { describeRecord } from '../../formats/describe-record.ts';
import { statementsWithLinks } from '../../formats/description.ts';
import type { Selection } from '../selection.ts';
import type { WarcSet } from '../warc-set.ts';
import { type Task, withProgress } from '../../../task.ts';

const MAX_VALUES = 50;
const OF_THE_WHOLE = /^(?:creator|subject|description|publisher|contributor|language|coverage|rights)$/;

type Row = Record<string, string[]>;

function period(from: number, to: number): string {
  return [...new Set([from, to].map(isoDay))].join('/');
}

/** Returns what the records of the sites say or, where single records were chosen, what those do. */
async function describeWhole(selection: Selection, task: Task): Promise<Row> {
  const [ofSites, ofOthers] = [new Map<string, Set<string>>(), new Map<string, Set<string>>()];
  for await (const record of withProgress(selection.records(), task)) {
    if (record.kind !== 'site' && ofSites.size > 0) continue;
    const values = record.kind === 'site' ? ofSites : ofOthers;
    const statements = statementsWithLinks(describeRecord(selection.catalog, record));
    const source = { base: 'source', value: record.url };
    for (const { base, value } of [...statements.filter((one) => OF_THE_WHOLE.test(one.base)), source]) {
      const known = values.get(base) ?? new Set();
      if (known.size < MAX_VALUES) values.set(base, known.add(value));
    }
  }
  return Object.fromEntries(
    Array.from(ofSites.size > 0 ? ofSites : ofOthers, ([base, values]) => [`dc.${base}`, [...values]]),
  );
}

export async function metadataCsv(
  selection: Selection,
  { files }: WarcSet,
  folder: string,
  task: Task,
): Promise<string> {
  const name = selection.title;
  const whole: Row = {
    filename: ['data/objects'],
    'dc.title': [name],
    'dc.type': ['Collection'],
    'dc.date':
      files.length > 0
        ? [period(Math.min(...files.map(({ from }) => from)), Math.max(...files.map(({ to }) => to)))]
        : [],
    'dc.format': [],
    ...(await describeWhole(selection, task)),
  };
  const ofFiles = files.map(
    (file, at): Row => ({
      filename: [`${folder}/${file.name}`],
      'dc.title': [`${name}: WARC ${at + 1} of ${files.length}`],
      'dc.date': [period(file.from, file.to)],
      'dc.format': ['application/warc'],
    }),
  );
  const columns = Object.entries(whole).flatMap(([heading, { length }]) =>
    Array.from({ length: length || 1 }, (_, at) => ({ heading, at })),
  );
  const rows = [whole, ...ofFiles].map((row) => columns.map(({ heading, at }) => row[heading]?.[at] ?? ''));
  return stringify([columns.map(({ heading }) => heading), ...rows], { escape_formulas: true });
}
