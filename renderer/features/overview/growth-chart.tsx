import type { Overview } from '../../../shared/api/overview.ts';
import { formatBytes } from '../../../shared/quantities.ts';

const SHORT = new Intl.DateTimeFormat(undefined, { month: 'short' });
const LONG = new Intl.DateTimeFormat(undefined, { month: 'long', year: 'numeric' });

export function GrowthChart({ growth }: Pick<Overview, 'growth'>) {
  const most = Math.max(1, ...growth.map(({ bytes }) => bytes));
  const added = growth.reduce((sum, { bytes }) => sum + bytes, 0);
  if (added === 0) return <p className="muted">Nothing was captured in the last twelve months.</p>;
  return (
    <figure className="growth">
      <figcaption className="muted">Captures of the last twelve months have added {formatBytes(added)}.</figcaption>
      <div>
        {growth.map(({ month, bytes }) => {
          const label = `${LONG.format(month)}: ${formatBytes(bytes)}`;
          return (
            <div key={month} role="img" aria-label={label} title={label}>
              {bytes > 0 && <span style={{ height: `${(80 * bytes) / most}%` }} />}
              {SHORT.format(month)}
            </div>
          );
        })}
      </div>
    </figure>
  );
}
