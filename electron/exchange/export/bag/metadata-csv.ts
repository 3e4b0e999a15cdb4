// Archivematica describes files and folders, a row each. An element with several values has several columns.
import { stringify } from 'csv-stringify/sync';
import type { Collection, Institution } from '../../../../shared/api/collections.ts';
import { grouped } from '../../../../shared/grouped.ts';
import { valuesIn } from '../../../../shared/sheet/collections.ts';
import { isoDay } from '../../../../shared/url/timestamp.ts';
import { describeRecord } from '../../formats/describe-record.ts';
import { statementsWithLinks } from '../../formats/description.ts';
import type { Selection } from '../selection.ts';
import type { WarcSet } from '../warc-set.ts';
import { type Task, withProgress } from '../../../task.ts';

const MAX_VALUES = 50;
const OF_THE_WHOLE = /^(?:creator|subject|description|publisher|contributor|language|coverage|rights)$/;

/** A collection's other elements may list several values. */
const SINGLE = /^(?:description|rights|identifier)$/;

type Row = Record<string, string[]>;

/** Says what a bag is a deposit of, and who makes it. */
export interface Description {
  institution: Institution;
  collection?: Collection;
  partOf: string[];
}

type Statement = { base: string; value: string };

/** Keeps the statements that every record so far has made. */
class CommonValues {
  readonly sources: string[] = [];
  private statements: Statement[] | undefined;

  add(url: string, made: Statement[]): void {
    if (this.sources.length < MAX_VALUES) this.sources.push(url);
    const isMade = (one: Statement) => made.some(({ base, value }) => base === one.base && value === one.value);
    this.statements = this.statements?.filter(isMade) ?? made;
  }

  asRow(): Row {
    const byElement = grouped(this.statements ?? [], ({ base }) => `dc.${base}`);
    const valuesOf = (all: Statement[]) => [...new Set(all.map(({ value }) => value))].slice(0, MAX_VALUES);
    return {
      ...Object.fromEntries(Array.from(byElement, ([name, all]) => [name, valuesOf(all)])),
      'dc.source': this.sources,
    };
  }
}

function period(from: number, to: number): string {
  return [...new Set([from, to].map(isoDay))].join('/');
}

/**
 * Returns what the records of the sites say or, where single records were chosen, what those do. Only what all of
 * them say is true of the whole.
 */
async function describeWhole(selection: Selection, task: Task): Promise<Row> {
  const [ofSites, ofOthers] = [new CommonValues(), new CommonValues()];
  for await (const record of withProgress(selection.records(), task)) {
    if (record.kind !== 'site' && ofSites.sources.length > 0) continue;
    const statements = statementsWithLinks(describeRecord(selection.catalog, record));
    (record.kind === 'site' ? ofSites : ofOthers).add(
      record.url,
      statements.filter(({ base }) => OF_THE_WHOLE.test(base)),
    );
  }
  return (ofSites.sources.length > 0 ? ofSites : ofOthers).asRow();
}

function describeCollection({ record }: Collection): Row {
  const valuesOf = (element: string, text: string) => (SINGLE.test(element) ? [text] : valuesIn(text));
  return Object.fromEntries(
    Object.entries(record).map(([element, text]) => [`dc.${element}`, valuesOf(element, text)]),
  );
}

export async function metadataCsv(
  selection: Selection,
  { collection, institution, partOf }: Description,
  { files }: WarcSet,
  folder: string,
  task: Task,
): Promise<string> {
  const name = collection?.name ?? selection.title;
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
    ...(collection && describeCollection(collection)),
    ...(institution.name && { 'dc.publisher': [institution.name] }),
    ...(partOf.length > 0 && { 'dc.relation': partOf }),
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
