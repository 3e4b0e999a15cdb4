// Loaded only when a report is shown, as recharts is as large as the rest of the window.
import { useContext, useMemo, useState } from 'react';
import {
  Bar,
  BarChart,
  CartesianGrid,
  ReferenceLine,
  Scatter,
  ScatterChart,
  Tooltip,
  type TooltipContentProps,
  XAxis,
  YAxis,
} from 'recharts';
import type { Overview, Quota, SeedGroup } from '../../../../shared/api/reports.ts';
import { formatCount } from '../../../../shared/quantities.ts';
import { binTick, describeBin, describeQuota, histogram, logTicks } from '../../../../shared/report/charts.ts';
import { describeSeed } from '../../../../shared/report/remarks.ts';
import { roundBytes } from '../../../../shared/report/words.ts';
import { readableUrl } from '../../../../shared/url/readable.ts';
import { Drill } from './drill.tsx';

const FRAME = { responsive: true, width: '100%', height: 230, margin: { top: 16, right: 24 } } as const;
const AXIS = { stroke: 'var(--edge)', tick: { fill: 'var(--muted)', fontSize: 11 } };

function Hint({ payload }: TooltipContentProps) {
  const hint = (payload[0]?.payload as { hint?: string } | undefined)?.hint;
  return hint && <div className="tooltip">{hint}</div>;
}

function SeedScatter({ seeds, quotas }: { seeds: SeedGroup[]; quotas: Quota[] }) {
  const { showSeed } = useContext(Drill);
  const points = seeds.map((seed) => ({
    seed: seed.key,
    count: Math.max(1, seed.fetched),
    bytes: Math.max(1, seed.bytes),
    fill: seed.overQuota > 0 ? 'var(--over-quota)' : 'var(--accent)',
    hint: `${readableUrl(seed.key)}: ${describeSeed(seed)}`,
  }));
  const axis = (unit: Quota['unit']) => {
    const ticks = logTicks({ seeds, quotas }, unit);
    const domain = [ticks[0] ?? 1, ticks.at(-1) ?? 10];
    return { ...AXIS, dataKey: unit, type: 'number', scale: 'log', ticks, domain } as const;
  };
  return (
    <ScatterChart {...FRAME}>
      <CartesianGrid stroke="var(--line)" />
      <XAxis {...axis('count')} tickFormatter={(count: number) => formatCount(count, 'URL')} />
      <YAxis {...axis('bytes')} tickFormatter={roundBytes} />
      {quotas.map((quota) => (
        <ReferenceLine
          key={`${quota.unit} ${quota.value}`}
          {...{ [quota.unit === 'bytes' ? 'y' : 'x']: quota.value }}
          stroke="var(--over-quota)"
          strokeDasharray="5 3"
          label={{
            ...AXIS.tick,
            value: describeQuota(quota),
            position: quota.unit === 'bytes' ? 'insideBottomLeft' : 'top',
          }}
        />
      ))}
      <Tooltip content={Hint} cursor={false} isAnimationActive={false} />
      <Scatter
        data={points}
        fillOpacity={0.75}
        isAnimationActive={false}
        onClick={(_point, at) => points[at] && showSeed(points[at].seed)}
      />
    </ScatterChart>
  );
}

function SeedHistogram({ seeds, isCumulative }: { seeds: SeedGroup[]; isCumulative: boolean }) {
  const { showUrls } = useContext(Drill);
  const bars = histogram(seeds, isCumulative).map((bin) => {
    return { seeds: bin.seeds, count: bin.seeds.length, tick: binTick(bin), hint: describeBin(bin) };
  });
  return (
    <BarChart {...FRAME} data={bars} barCategoryGap={1} maxBarSize={64}>
      <CartesianGrid stroke="var(--line)" vertical={false} />
      <XAxis {...AXIS} dataKey="tick" />
      <YAxis {...AXIS} allowDecimals={false} width={44} />
      <Tooltip content={Hint} cursor={{ fill: 'var(--hover)' }} isAnimationActive={false} />
      <Bar
        dataKey="count"
        fill="var(--accent)"
        minPointSize={(count) => (count ? 4 : 0)}
        isAnimationActive={false}
        onClick={({ payload }) => {
          const bar = payload as (typeof bars)[number];
          showUrls({ title: bar.hint, selection: { seeds: bar.seeds } });
        }}
      />
    </BarChart>
  );
}

export default function Charts({ overview: { seeds, quotas } }: { overview: Overview }) {
  const [isCumulative, setCumulative] = useState(false);
  // Drawing thousands of seeds again is too slow for each tick of the box beside them.
  const scatter = useMemo(() => <SeedScatter seeds={seeds} quotas={quotas} />, [seeds, quotas]);
  return (
    <>
      <section aria-label="Fetched URLs against bytes for each seed">
        <div className="row">
          <h3>Fetched URLs against bytes for each seed</h3>
          <span className="spacer" />
          {seeds.some(({ overQuota }) => overQuota > 0) && <span className="over-quota muted">Reached a limit</span>}
        </div>
        {scatter}
      </section>
      <section aria-label="Seeds by the bytes that they took">
        <div className="row">
          <h3>Seeds by the bytes that they took</h3>
          <span className="spacer" />
          <label className="check">
            <input type="checkbox" checked={isCumulative} onChange={({ target }) => setCumulative(target.checked)} />
            Cumulative
          </label>
        </div>
        <SeedHistogram seeds={seeds} isCumulative={isCumulative} />
      </section>
    </>
  );
}
