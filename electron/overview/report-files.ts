// Writes the report of a period as a workbook, or as one page that loads and runs nothing.
import { FIGURE_WORDS, FIGURES, type Figures, type PeriodFormat } from '../../shared/api/overview.ts';
import { describeVerdict } from '../../shared/api/sign-off.ts';
import { formatBytes } from '../../shared/quantities.ts';
import { STATUS_WORDS } from '../../shared/sheet/words.ts';
import { escapeHtml } from '../markup/html.ts';
import { htmlTable, pageOpening } from '../quality/report/formats/page.ts';
import { type Value, writeWorkbook } from '../spreadsheet/write-table.ts';
import { figuresOf, type PeriodReport } from './period-report.ts';
import { depositTime, type SiteCapture } from './site-captures.ts';

const METHOD =
  'The report counts the captures that began in the period, with their verdicts and deposits as they are today. ' +
  'A site in several collections counts in each, and once in the total. ' +
  'Sites that were captured together share their room on disk by what each downloaded.';

const OF_A_SITE = FIGURES.filter((figure) => figure !== 'sites' && figure !== 'newSites');

/** A workbook has bytes as numbers that can be summed, and a page has them in words. */
type Size = { heading: string; show: (bytes: number) => Value };

function tablesOf({ collections, total, sites }: PeriodReport, size: Size): Record<string, Value[][]> {
  const headings = (names = FIGURES) => names.map((name) => (name === 'bytes' ? size.heading : FIGURE_WORDS[name]));
  const cells = (figures: Figures, names = FIGURES) =>
    names.map((name) => (name === 'bytes' ? size.show(figures.bytes) : figures[name]));
  const captures = sites.flatMap((site) => site.captures.map((capture) => ({ site, capture })));
  captures.sort((one, other) => one.capture.startedAt - other.capture.startedAt);
  return {
    Collections: [
      ['Collection', ...headings()],
      ...collections.map(({ name, figures }) => [name, ...cells(figures)]),
      ['Total', ...cells(total)],
    ],
    Sites: [
      ['Site', 'Address', 'Collections', ...headings(OF_A_SITE)],
      ...sites.map((site) => [
        site.name,
        site.url,
        site.collections.join('; '),
        ...cells(figuresOf([site]), OF_A_SITE),
      ]),
    ],
    Captures: [
      ['Site', 'Address', 'Began', 'Ended as', 'Pages', size.heading, 'Verdict', 'Deposited'],
      ...captures.map(({ site, capture }) => [
        site.name,
        site.url,
        dayOf(capture.startedAt),
        capture.kind === 'import' ? 'Imported' : STATUS_WORDS[capture.status],
        capture.pages,
        size.show(capture.bytes),
        verdictOf(capture),
        dayOf(depositTime(capture)),
      ]),
    ],
  };
}

/** Returns the local day as a sheet holds one, at midnight in UTC. */
function dayOf(time: number | undefined): Date | undefined {
  if (time === undefined) return undefined;
  const local = new Date(time);
  return new Date(Date.UTC(local.getFullYear(), local.getMonth(), local.getDate()));
}

function verdictOf({ signOff, isWithdrawn }: SiteCapture): string {
  if (isWithdrawn && signOff?.verdict !== 'rejected') return 'In the trash';
  return signOff ? describeVerdict(signOff) : 'Not reviewed';
}

function asText(value: Value): string {
  if (value instanceof Date) return value.toISOString().slice(0, 10);
  return typeof value === 'number' ? value.toLocaleString('en') : escapeHtml(value ?? '');
}

export async function formatPeriodReport(report: PeriodReport, archive: string, format: PeriodFormat): Promise<Buffer> {
  const { from, to, collection } = report.period;
  const title = `${collection ?? archive}, ${from} to ${to}`;
  if (format === 'xlsx') {
    const tables = tablesOf(report, { heading: 'Bytes added on disk', show: (bytes) => bytes });
    return writeWorkbook({ ...tables, About: [[title], [METHOD]] });
  }
  const tables = Object.entries(tablesOf(report, { heading: FIGURE_WORDS.bytes, show: formatBytes }));
  const sections = tables.map(([name, rows]) => {
    const [headings = [], ...body] = rows.map((row) => row.map(asText));
    return `<h2>${name}</h2>${htmlTable(headings, body)}`;
  });
  return Buffer.from(`${pageOpening(title)}<p>${METHOD}</p>${sections.join('\n')}</html>\n`);
}
