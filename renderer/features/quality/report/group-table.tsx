import { ArrowDown } from 'lucide-react';
import { useContext, useMemo, useState } from 'react';
import type { Group, SeedGroup, Selection, UrlOrder } from '../../../../shared/api/reports.ts';
import { formatBytes } from '../../../../shared/quantities.ts';
import { formatPercent, type Shares, withShares } from '../../../../shared/report/shares.ts';
import { DIVISIONS, type Division, formatFetchTime } from '../../../../shared/report/words.ts';
import { readableUrl } from '../../../../shared/url/readable.ts';
import { formatMoment } from '../../../ui/format.ts';
import { Drill, Figure } from './drill.tsx';
import { SeedRemarks } from './seed-remarks.tsx';

type Row = (Group | SeedGroup) & Shares;
type Field = Exclude<keyof Row, 'key'>;

const number = (count: number) => count.toLocaleString('en');

const COLUMNS: Record<Field, { heading: string; show(value: number): string; order: UrlOrder }> = {
  count: { heading: 'URLs', show: number, order: 'logged' },
  countPercent: { heading: 'Share', show: formatPercent, order: 'logged' },
  bytes: { heading: 'Bytes', show: formatBytes, order: 'largest' },
  bytesPercent: { heading: 'Share', show: formatPercent, order: 'largest' },
  millis: { heading: 'Time', show: formatFetchTime, order: 'slowest' },
  uniqueCount: { heading: 'Unique URLs', show: number, order: 'logged' },
  uniqueBytes: { heading: 'Unique bytes', show: formatBytes, order: 'largest' },
  uniqueMillis: { heading: 'Unique time', show: formatFetchTime, order: 'slowest' },
  firstTime: { heading: 'First', show: formatMoment, order: 'logged' },
  lastTime: { heading: 'Last', show: formatMoment, order: 'logged' },
};
const ALL = Object.keys(COLUMNS) as Field[];
export const BRIEF: Field[] = ['count', 'countPercent', 'bytes', 'bytesPercent'];
const MORE = 100;

interface Props {
  label: string;
  division: Division;
  groups: (Group | SeedGroup)[];
  fields?: Field[];
  /** How many are shown until more are asked for. */
  first?: number;
  /** Only the groups with this in their name. */
  filter?: string;
  /** The seed that the groups are of. */
  within?: string;
}

function GroupRow({ row, division, fields = ALL, within, most }: Props & { row: Row; most: number }) {
  const { showSeed, showUrls } = useContext(Drill);
  const name = DIVISIONS[division].name(row.key);
  const title = within === undefined ? name : `${name}, for ${DIVISIONS.seeds.name(within)}`;
  const selection: Selection =
    division === 'seeds'
      ? { seeds: [row.key] }
      : { [division]: row.key, seeds: within === undefined ? within : [within] };
  const open = () => (division === 'seeds' ? showSeed(row.key) : showUrls({ title, selection }));
  return (
    <tr>
      <th scope="row">
        <button type="button" className="figure clip" title={name} onClick={open}>
          {readableUrl(name)}
        </button>
        <span className="share-bar" style={{ width: `${Math.round((row.bytes / most) * 100)}%` }} />
        {'overQuota' in row && <SeedRemarks seed={row} />}
      </th>
      {fields.map((field) => {
        const value = row[field];
        const behind = field.startsWith('unique')
          ? { title: `${title}, unique`, selection: { ...selection, isDuplicate: false } }
          : { title, selection };
        return (
          <td key={field} className={field}>
            <Figure {...behind} order={COLUMNS[field].order}>
              {value === null ? '–' : COLUMNS[field].show(value)}
            </Figure>
          </td>
        );
      })}
    </tr>
  );
}

export function GroupTable(props: Props) {
  const { label, division, groups, fields = ALL, first = MORE, filter = '' } = props;
  const [order, setOrder] = useState<Field>();
  const [shown, setShown] = useState(first);
  const rows = useMemo(() => {
    const wanted = filter.trim().toLowerCase();
    const found = withShares(groups).filter(({ key }) => DIVISIONS[division].name(key).toLowerCase().includes(wanted));
    return order ? found.sort((one, other) => (other[order] ?? 0) - (one[order] ?? 0)) : found;
  }, [groups, division, filter, order]);
  const most = groups.reduce((largest, { bytes }) => Math.max(largest, bytes), 1);

  return (
    <div className="groups">
      <table aria-label={label}>
        <thead>
          <tr>
            <th scope="col">{DIVISIONS[division].heading}</th>
            {fields.map((field) => (
              <th key={field} scope="col" aria-sort={field === order ? 'descending' : undefined}>
                <button type="button" onClick={() => setOrder(field === order ? undefined : field)}>
                  {field === order && <ArrowDown />}
                  {COLUMNS[field].heading}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, shown).map((row) => (
            <GroupRow key={row.key} {...props} row={row} most={most} />
          ))}
        </tbody>
      </table>
      {rows.length === 0 && <p className="muted">None.</p>}
      {rows.length > shown && (
        <button type="button" className="link" onClick={() => setShown(shown + MORE)}>
          Show more of the {number(rows.length)}
        </button>
      )}
    </div>
  );
}
