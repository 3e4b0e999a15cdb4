import type { LoggedExport } from '../../../shared/api/export-log.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { Message } from '../../ui/feedback.tsx';
import { formatMoment } from '../../ui/format.ts';

export function EarlierExports({ exports }: { exports: LoggedExport[] }) {
  if (exports.length === 0) return null;
  return (
    <Message kind="warning">
      {formatCount(exports.length, 'earlier export holds', 'earlier exports hold')} it. Tell whoever has{' '}
      {exports.length === 1 ? 'that' : 'them'}:
      <ul className="earlier-exports">
        {exports.map(({ id, at, path, identifier }) => (
          <li key={id}>
            {formatMoment(Date.parse(at))}: {path}
            {identifier && `, deposited as ${identifier}`}
          </li>
        ))}
      </ul>
    </Message>
  );
}
