import type { ChosenVersions } from '../../../shared/api/exports.ts';
import { dayOf } from '../../ui/format.ts';

const endOf = (day: string) => Date.parse(`${day}T23:59:59.999`);

export function VersionsField({
  versions,
  onChange,
}: {
  versions: ChosenVersions;
  onChange: (versions: ChosenVersions) => void;
}) {
  const isDated = typeof versions === 'number';
  const choose = (name: string) => onChange(name === 'latest' || name === 'all' ? name : endOf(dayOf(Date.now())));
  return (
    <div className="export-fields">
      <label className="field">
        Versions
        <select value={isDated ? 'dated' : versions} onChange={({ target }) => choose(target.value)}>
          <option value="latest">The latest of each</option>
          <option value="dated">As of a date</option>
          <option value="all">Every version</option>
        </select>
      </label>
      {isDated && (
        <label className="field">
          As of
          <input
            type="date"
            required
            max="9999-12-31"
            defaultValue={dayOf(versions)}
            onChange={({ target }) => target.value && onChange(endOf(target.value))}
          />
        </label>
      )}
    </div>
  );
}
