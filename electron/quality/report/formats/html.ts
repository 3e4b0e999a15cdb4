// Writes a report as one page that loads and runs nothing, so that it can be mailed or deposited.
import type { Group, SeedGroup } from '../../../../shared/api/reports.ts';
import { formatBytes } from '../../../../shared/quantities.ts';
import { formatPercent, withShares } from '../../../../shared/report/shares.ts';
import { describeDuplicates, describeScope, describeSeed, remarksOn } from '../../../../shared/report/remarks.ts';
import { DIVISIONS, type Division, formatFetchTime } from '../../../../shared/report/words.ts';
import { escapeHtml } from '../../../markup/html.ts';
import type { Report } from '../report.ts';
import { isoTime } from './json.ts';
import { htmlTable, pageOpening } from './page.ts';
import { histogramChart, scatterChart } from './svg-charts.ts';

const LARGEST = 10;
const FIGURES = [
  'URLs',
  'Share',
  'Bytes',
  'Share',
  'Time',
  'Unique URLs',
  'Unique bytes',
  'Unique time',
  'First',
  'Last',
];

function moment(time: number | null): string {
  return isoTime(time)?.slice(0, 19).replace('T', ' ') ?? '';
}

function figuresOf(groups: Group[], name: (key: string, at: number) => string): string[][] {
  return withShares(groups).map((group, at) => [
    name(group.key, at),
    group.count.toLocaleString('en'),
    formatPercent(group.countPercent),
    formatBytes(group.bytes),
    formatPercent(group.bytesPercent),
    formatFetchTime(group.millis),
    group.uniqueCount.toLocaleString('en'),
    formatBytes(group.uniqueBytes),
    formatFetchTime(group.uniqueMillis),
    moment(group.firstTime),
    moment(group.lastTime),
  ]);
}

function groupTable(division: Division, groups: Group[], isBrief = false): string {
  const { heading, name } = DIVISIONS[division];
  const rows = figuresOf(groups, (key, at) =>
    division === 'seeds' ? `<a href="#seed-${at}">${escapeHtml(name(key))}</a>` : escapeHtml(name(key)),
  );
  if (!isBrief) return htmlTable([heading, ...FIGURES], rows);
  const brief = (cells: string[]) => cells.slice(0, 5);
  return htmlTable(brief([heading, ...FIGURES]), rows.slice(0, LARGEST).map(brief));
}

function seedSection(report: Report, seed: SeedGroup, at: number): string {
  const name = escapeHtml(DIVISIONS.seeds.name(seed.key));
  const remarks = remarksOn(seed).map(({ text }) => ` <span class="warning">${escapeHtml(text)}.</span>`);
  const largest = report
    .select({ seeds: [seed.key] }, 'largest')
    .slice(0, LARGEST)
    .map((line) => report.table.loggedUrl(line))
    .map(({ url, status, mime, size }) => [escapeHtml(url), String(status), escapeHtml(mime), formatBytes(size)]);
  // A link to what is inside a closed <details> opens it.
  return `<details><summary><b>${name}</b> ${describeSeed(seed)}.${remarks.join('')}
    </summary><div id="seed-${at}"><p>${describeDuplicates(seed)}</p>
    ${groupTable('registeredDomains', report.domainsOf(seed.key))}
    ${htmlTable(['Largest URLs', 'Status', 'Type', 'Size'], largest)}</div></details>\n`;
}

export function* asHtml(report: Report): Generator<string> {
  const { overview } = report;
  const { name, warnings, totals, unattributed, registeredDomains } = overview;
  const seeds = [...overview.seeds, ...(unattributed.count > 0 ? [unattributed] : [])];
  const total = figuresOf([{ ...totals, key: '' }], () =>
    overview.sumsUnfetched ? 'All lines of the log' : 'All that was fetched',
  );
  yield pageOpening(name);
  yield `${warnings.map((warning) => `<p class="warning">${escapeHtml(warning)}</p>`).join('')}
    <p>${describeScope(overview).join(' ')} ${describeDuplicates(totals)} Time is that spent fetching. First and last are in UTC.</p>
    ${htmlTable(['Total', ...FIGURES], total)}
    <div class="beside"><div><h2>Largest seeds</h2>${groupTable('seeds', seeds, true)}</div>
    <div><h2>Largest domains</h2>${groupTable('registeredDomains', registeredDomains, true)}</div></div>
    <h2>Charts</h2><div class="beside">
    ${scatterChart(overview)}${histogramChart(overview, false)}${histogramChart(overview, true)}</div>`;
  for (const division of ['statusCodes', 'mimeTypes', 'sizeHisto', 'registeredDomains', 'seeds'] as const) {
    const groups = division === 'seeds' ? seeds : overview[division];
    yield `<h2>By ${DIVISIONS[division].heading.toLowerCase()}</h2>${groupTable(division, groups)}`;
  }
  const unfetched = overview.unfetched.map(({ key, count }) => [
    DIVISIONS.statusCodes.name(key),
    count.toLocaleString('en'),
  ]);
  if (unfetched.length > 0) yield `<h2>Not fetched</h2>${htmlTable(['Status', 'URLs'], unfetched)}`;
  yield '<h2>What each seed fetched</h2>';
  for (const [at, seed] of seeds.entries()) yield seedSection(report, seed, at);
  yield '</html>\n';
}
