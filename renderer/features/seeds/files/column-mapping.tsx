import { type ColumnTarget, columnTarget, type MappedColumn } from '../../../../shared/api/sheet.ts';
import { ADDRESS_HEADING, FIELDS } from '../../../../shared/sheet/fields.ts';

function targetWords(target: ColumnTarget): string {
  if (target === 'url') return ADDRESS_HEADING;
  if (target === 'extra') return 'A column of its own';
  return target === 'ignore' ? 'Leave out' : FIELDS[target].heading;
}

interface Props {
  columns: MappedColumn[];
  targets: ColumnTarget[];
  onChange: (targets: ColumnTarget[]) => void;
}

export function ColumnMapping({ columns, targets, onChange }: Props) {
  // A column that had this target before becomes an extra column.
  function choose(at: number, target: ColumnTarget) {
    const others = targets.map((other) => (other === target && target !== 'ignore' ? 'extra' : other));
    onChange(others.with(at, target));
  }

  return (
    <div className="scroll-box mapping">
      <table aria-label="Columns of the file">
        <thead>
          <tr>
            <th>In the file</th>
            <th>First values</th>
            <th>Goes to</th>
          </tr>
        </thead>
        <tbody>
          {columns.map(({ heading, examples, holdsPasswords }, at) => (
            <tr key={at}>
              <td title={heading}>{heading}</td>
              <td className="muted">{holdsPasswords ? 'Passwords are not shown' : examples.join(' · ')}</td>
              <td>
                <select
                  aria-label={`Where “${heading}” goes`}
                  disabled={holdsPasswords}
                  value={targets[at]}
                  onChange={(event) => choose(at, columnTarget.parse(event.target.value))}
                >
                  {columnTarget.options.map((target) => (
                    <option key={target} value={target}>
                      {targetWords(target)}
                    </option>
                  ))}
                </select>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
