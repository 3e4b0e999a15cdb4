import type { Selection, Totals as Sums } from '../../../../shared/api/reports.ts';
import { formatBytes, formatCount } from '../../../../shared/quantities.ts';
import { duplicatesOf, formatPercent } from '../../../../shared/report/shares.ts';
import { formatFetchTime } from '../../../../shared/report/words.ts';
import { formatMoment } from '../../../ui/format.ts';
import { type Behind, Figure } from './drill.tsx';

function Total({ label, value, note, ...behind }: Behind & { label: string; value: string; note: string }) {
  return (
    <Figure {...behind}>
      <span className="muted">{label}</span> <strong>{value}</strong> <span className="muted">{note}</span>
    </Figure>
  );
}

/** The sums of a whole log, or of one seed. */
export function Totals({ stats, title, selection }: { stats: Sums; title: string; selection: Selection }) {
  const all = { title, selection };
  const { kept, unfetched } = stats;
  const isApart = stats.count === stats.fetched;
  const duplicates = duplicatesOf(stats);
  const shares = `${formatPercent(duplicates.countPercent)} of URLs, ${formatPercent(duplicates.bytesPercent)} of bytes`;
  return (
    <div className="totals" role="group" aria-label="Totals">
      <Total
        {...all}
        order="logged"
        label={isApart ? 'URLs fetched' : 'URLs'}
        value={stats.count.toLocaleString('en')}
        note={
          kept
            ? `for ${formatCount(kept.pages, 'page')}, ${formatCount(kept.files, 'file')}`
            : `${stats.uniqueCount.toLocaleString('en')} unique`
        }
      />
      {unfetched > 0 && (
        <Total
          title={`${title}, not fetched`}
          selection={{ ...selection, isFetched: false }}
          order="logged"
          label="Not fetched"
          value={unfetched.toLocaleString('en')}
          note={isApart ? 'held back' : 'of those URLs'}
        />
      )}
      <Total
        {...all}
        label="Downloaded"
        value={formatBytes(stats.bytes)}
        note={
          kept?.storedBytes === undefined
            ? `${formatBytes(stats.uniqueBytes)} unique`
            : `${formatBytes(kept.storedBytes)} on disk`
        }
      />
      <Total
        {...all}
        order="slowest"
        label="Time fetching"
        value={formatFetchTime(stats.millis)}
        note={`${formatFetchTime(stats.uniqueMillis)} unique`}
      />
      <Total
        title={`${title}, duplicates`}
        selection={{ ...selection, isDuplicate: true }}
        label="Duplicates"
        value={`${duplicates.count.toLocaleString('en')} · ${formatBytes(duplicates.bytes)}`}
        note={shares}
      />
      {stats.firstTime !== null && stats.lastTime !== null && (
        <Total
          {...all}
          order="logged"
          label="First and last"
          value={formatMoment(stats.firstTime)}
          note={`to ${formatMoment(stats.lastTime)}`}
        />
      )}
    </div>
  );
}
