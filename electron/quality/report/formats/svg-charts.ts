// Draws the charts of a saved report. They need no script, and a seed's mark links to its section.
import type { Overview, Quota } from '../../../../shared/api/reports.ts';
import { binTick, describeBin, describeQuota, histogram, logTicks } from '../../../../shared/report/charts.ts';
import { describeSeed } from '../../../../shared/report/remarks.ts';
import { roundBytes } from '../../../../shared/report/words.ts';
import { escapeHtml } from '../../../markup/html.ts';

const PLOT = { left: 56, right: 440, top: 16, bottom: 220 };
const MAX_BIN_TICKS = 6;

function logScale(ticks: number[], from: number, to: number): (value: number) => string {
  const least = Math.log10(ticks[0] ?? 1);
  return (value) => (from + ((Math.log10(Math.max(1, value)) - least) / (ticks.length - 1)) * (to - from)).toFixed(1);
}

const across = (y: string | number, kind: string) =>
  `<line class="${kind}" x1="${PLOT.left}" x2="${PLOT.right}" y1="${y}" y2="${y}"/>`;
const leftTick = (y: string | number, text: string) =>
  `${across(y, 'grid')}<text x="${PLOT.left - 6}" y="${y}" dy="4" text-anchor="end">${text}</text>`;
const bottomTick = (x: string | number, text: string) =>
  `<text x="${x}" y="${PLOT.bottom + 16}" text-anchor="middle">${escapeHtml(text)}</text>`;

function figure(caption: string, marks: string[]): string {
  return `<figure><figcaption>${caption}</figcaption><svg viewBox="0 0 470 244">${marks.join('')}</svg></figure>`;
}

export function scatterChart({ seeds, quotas }: Overview): string {
  const ticksOf = (unit: Quota['unit']) => logTicks({ seeds, quotas }, unit);
  const x = logScale(ticksOf('count'), PLOT.left, PLOT.right);
  const y = logScale(ticksOf('bytes'), PLOT.bottom, PLOT.top);
  const quotaLine = (quota: Quota) => {
    const [at, words] = [(quota.unit === 'bytes' ? y : x)(quota.value), describeQuota(quota)];
    if (quota.unit === 'bytes')
      return `${across(at, 'quota')}<text x="${PLOT.left + 4}" y="${at}" dy="-4">${words}</text>`;
    return `<line class="quota" x1="${at}" x2="${at}" y1="${PLOT.top}" y2="${PLOT.bottom}"/>
      <text x="${at}" y="${PLOT.top - 4}" text-anchor="middle">${words}</text>`;
  };
  return figure('Fetched URLs (across) against bytes (up) for each seed', [
    ...ticksOf('bytes').map((tick) => leftTick(y(tick), roundBytes(tick))),
    ...ticksOf('count').map((tick) => bottomTick(x(tick), tick.toLocaleString('en'))),
    ...quotas.map(quotaLine),
    ...seeds.map((seed, at) => {
      const { key, fetched, bytes, overQuota } = seed;
      const title = `<title>${escapeHtml(key)}: ${describeSeed(seed)}</title>`;
      const kind = overQuota > 0 ? 'mark over' : 'mark';
      return `<a href="#seed-${at}"><circle class="${kind}" cx="${x(fetched)}" cy="${y(bytes)}" r="4">${title}</circle></a>`;
    }),
  ]);
}

export function histogramChart({ seeds }: Overview, isCumulative: boolean): string {
  const bins = histogram(seeds, isCumulative);
  const most = Math.max(1, ...bins.map((bin) => bin.seeds.length));
  const width = (PLOT.right - PLOT.left) / bins.length;
  const y = (count: number) => PLOT.bottom - (count / most) * (PLOT.bottom - PLOT.top);
  return figure(`Seeds by the bytes that they took${isCumulative ? ', cumulative' : ''}`, [
    ...[...new Set([0, Math.round(most / 2), most])].map((tick) => leftTick(y(tick), tick.toLocaleString('en'))),
    ...bins.map((bin, at) => {
      const [left, top] = [PLOT.left + at * width, y(bin.seeds.length)];
      const place = `x="${left + 1}" y="${top}" width="${width - 2}" height="${PLOT.bottom - top}"`;
      const largest = seeds.findIndex(({ bytes }) => bytes < bin.to);
      const tick = at % Math.ceil(bins.length / MAX_BIN_TICKS) === 0 ? bottomTick(left + width / 2, binTick(bin)) : '';
      return `<a href="#seed-${largest}"><rect class="mark" ${place}><title>${describeBin(bin)}</title></rect></a>${tick}`;
    }),
  ]);
}
