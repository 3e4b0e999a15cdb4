// Writes a report as one page that loads and runs nothing, so that it can be mailed or deposited.
import type { Group, SeedGroup } from '../../../../shared/api/reports.ts';
import { formatBytes } from '../../../../shared/quantities.ts';
import { formatPercent, withShares } from '../../../../shared/report/shares.ts';
import { describeDuplicates, describeScope, describeSeed, remarksOn } from '../../../../shared/report/remarks.ts';
import { DIVISIONS, type Division, formatFetchTime } from '../../../../shared/report/words.ts';
import { escapeHtml } from '../../../markup/html.ts';
import type { Report } from '../report.ts';
import { isoTime } from './json.ts';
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

const STYLE = `
  html { color-scheme: light dark; font: 13px/1.45 system-ui, sans-serif }
  body { max-width: 1280px; margin: 2rem auto; padding: 0 1.5rem }
  h2 { margin: 2rem 0 0.5rem; font-size: 16px }
  a { color: light-dark(#17675f, #6cc9bd) }
  table { width: 100%; margin: 0.5rem 0; border-collapse: collapse; font-variant-numeric: tabular-nums }
  th, td { padding: 3px 8px; border-bottom: 1px solid #8884; text-align: right; white-space: nowrap }
  tr > :first-child { width: 100%; min-width: 12rem; text-align: left; white-space: normal; overflow-wrap: anywhere }
  summary { padding: 4px 0; cursor: pointer; overflow-wrap: anywhere }
  details > div { margin: 0 0 1.5rem 1rem }
  .beside { display: grid; grid-template-columns: repeat(auto-fit, minmax(320px, 1fr)); gap: 0 2rem; align-items: start }
  .warning { color: light-dark(#7d5200, #ecc06a) }
  figure { margin: 0 }
  text { fill: currentColor; font-size: 11px }
  .grid { stroke: #8884 }
  .quota { stroke: #c8641b; stroke-dasharray: 5 3 }
  .mark { fill: #2a9186; fill-opacity: 0.75 }
  .over { fill: #c8641b }`;

/** The cells are markup. */
function table(headings: string[], rows: string[][]): string {
  const row = (tag: string, cells: string[]) => `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join('')}</tr>`;
  return `<table>${row('th', headings)}${rows.map((cells) => row('td', cells)).join('\n')}</table>`;
}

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
  if (!isBrief) return table([heading, ...FIGURES], rows);
  const brief = (cells: string[]) => cells.slice(0, 5);
  return table(brief([heading, ...FIGURES]), rows.slice(0, LARGEST).map(brief));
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
    ${table(['Largest URLs', 'Status', 'Type', 'Size'], largest)}</div></details>\n`;
}

export function* asHtml(report: Report): Generator<string> {
  const { overview } = report;
  const { name, warnings, totals, unattributed, registeredDomains } = overview;
  const seeds = [...overview.seeds, ...(unattributed.count > 0 ? [unattributed] : [])];
  const total = figuresOf([{ ...totals, key: '' }], () =>
    overview.sumsUnfetched ? 'All lines of the log' : 'All that was fetched',
  );
  yield `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
    <title>Report: ${escapeHtml(name)}</title><style>${STYLE}</style><h1>${escapeHtml(name)}</h1>
    ${warnings.map((warning) => `<p class="warning">${escapeHtml(warning)}</p>`).join('')}
    <p>${describeScope(overview).join(' ')} ${describeDuplicates(totals)} Time is that spent fetching. First and last are in UTC.</p>
    ${table(['Total', ...FIGURES], total)}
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
  if (unfetched.length > 0) yield `<h2>Not fetched</h2>${table(['Status', 'URLs'], unfetched)}`;
  yield '<h2>What each seed fetched</h2>';
  for (const [at, seed] of seeds.entries()) yield seedSection(report, seed, at);
  yield '</html>\n';
}
