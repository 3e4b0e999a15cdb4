// Narrows a search by the dates of its versions. Days are those of the user's own time zone.
import { useState } from 'react';
import type { Period, VersionFilter } from '../../../shared/api/search.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { dayOf } from '../../ui/format.ts';
import { searchFor, useSearch } from './state.ts';

const CHANGES = { removedSince: 'Removed since', addedSince: 'Added since' };
export const DATE_LABELS: Record<keyof VersionFilter, string> = { from: 'From', to: 'To', ...CHANGES };
type Change = keyof typeof CHANGES;

const CHART = { width: 200, height: 44, widestStep: 28 };
const YEAR_MS = 365 * 86_400_000;
const PERIOD_FORMATS: Record<Period['unit'], Intl.DateTimeFormatOptions> = {
  year: { year: 'numeric' },
  month: { year: 'numeric', month: 'short' },
  day: { dateStyle: 'medium' },
};

export function narrowDates(changes: VersionFilter): void {
  searchFor({ versions: { ...useSearch.getState().query.versions, ...changes } });
}

function nameOf({ unit, from }: Period): string {
  return new Date(from).toLocaleDateString(undefined, PERIOD_FORMATS[unit]);
}

function HitChart({ periods }: { periods: Period[] }) {
  const [first, last] = [periods[0], periods.at(-1)];
  if (!first || !last || first === last) return null;
  const most = Math.max(1, ...periods.map(({ hits }) => hits));
  const step = CHART.width / periods.length;
  const width = Math.min(step, CHART.widestStep) * 0.8;
  const describe = (period: Period) => `${nameOf(period)}: ${formatCount(period.hits, 'hit')}`;
  const filled = periods.filter(({ hits }) => hits > 0);
  return (
    <figure className="hit-chart">
      <svg
        viewBox={`0 0 ${CHART.width} ${CHART.height}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={`Hits over time. ${filled.map(describe).join('; ')}`}
      >
        {periods.map((period, at) => {
          const height = Math.max(2, (period.hits / most) * CHART.height);
          return (
            period.hits > 0 && (
              <g key={period.from} onClick={() => narrowDates({ from: period.from, to: period.to })}>
                <title>{describe(period)}</title>
                <rect className="reach" x={at * step} width={step} height={CHART.height} />
                <rect x={(at + 0.5) * step - width / 2} y={CHART.height - height} width={width} height={height} />
              </g>
            )
          );
        })}
      </svg>
      <figcaption className="row muted">
        <span className="spacer">{nameOf(first)}</span>
        {nameOf(last)}
      </figcaption>
    </figure>
  );
}

function DayInput({ name, label }: { name: keyof VersionFilter; label?: string }) {
  const time = useSearch((state) => state.query.versions?.[name]);
  const clock = name === 'to' ? '23:59:59.999' : '00:00';
  return (
    <input
      type="date"
      aria-label={label}
      max="9999-12-31"
      value={time === undefined ? '' : dayOf(time)}
      onChange={({ target }) =>
        narrowDates({ [name]: target.value ? Date.parse(`${target.value}T${clock}`) : undefined })
      }
    />
  );
}

function ChangeFilter() {
  const versions = useSearch((state) => state.query.versions);
  // The choice stays while its date is being typed anew.
  const [chosen, setChosen] = useState<Change>();
  const active = (Object.keys(CHANGES) as Change[]).find((name) => versions?.[name] !== undefined);
  const change = active ?? chosen;

  function choose(next: Change | undefined) {
    const since = (active && versions?.[active]) ?? Date.parse(`${dayOf(Date.now() - YEAR_MS)}T00:00`);
    setChosen(next);
    narrowDates({ removedSince: undefined, addedSince: undefined, ...(next && { [next]: since }) });
  }

  return (
    <>
      <select
        aria-label="Changes"
        value={change ?? ''}
        onChange={({ target }) => choose((target.value || undefined) as Change | undefined)}
      >
        <option value="">Changed or not</option>
        {Object.entries(CHANGES).map(([name, words]) => (
          <option key={name} value={name}>
            {words}
          </option>
        ))}
      </select>
      {change && <DayInput name={change} label={CHANGES[change]} />}
    </>
  );
}

export function Dates({ periods = [] }: { periods: Period[] | undefined }) {
  const hasPeriod = useSearch(({ query: { versions } }) => (versions?.from ?? versions?.to) !== undefined);
  return (
    <fieldset className="facet dates">
      <legend>Captured</legend>
      <HitChart periods={periods} />
      {(['from', 'to'] as const).map((name) => (
        <label key={name}>
          {DATE_LABELS[name]}
          <DayInput name={name} />
        </label>
      ))}
      {hasPeriod && (
        <button type="button" className="link" onClick={() => narrowDates({ from: undefined, to: undefined })}>
          Any date
        </button>
      )}
      <ChangeFilter />
    </fieldset>
  );
}
