import type { Collection, CollectionElement } from '../../../../shared/api/collections.ts';
import { embargoDay, embargoUntil, RESTRICTED, SAMPLE_EMBARGO } from '../../../../shared/metadata/access.ts';

const ELEMENTS: [Exclude<CollectionElement, 'description'>, label: string, hint: string][] = [
  ['creator', 'Creator', 'With semicolons between several'],
  ['subject', 'Subject', 'With semicolons between several'],
  ['coverage', 'Place or period', ''],
  ['language', 'Language', 'A code such as en or fr'],
  ['rights', 'Rights', ''],
  ['identifier', 'Identifier', 'A call number, or the like'],
];

export function RecordFields({
  record,
  onChange,
}: {
  record: Collection['record'];
  onChange: (record: Collection['record']) => void;
}) {
  const bind = (element: CollectionElement) => ({
    value: record[element] ?? '',
    dir: 'auto',
    onChange: ({ target }: { target: { value: string } }) => onChange({ ...record, [element]: target.value }),
  });
  return (
    <>
      <label className="field whole">
        Description
        <textarea rows={3} {...bind('description')} />
      </label>
      {ELEMENTS.map(([element, label, hint]) => (
        <label key={element} className="field">
          {label}
          <input placeholder={hint} {...bind(element)} />
        </label>
      ))}
    </>
  );
}

export function AccessFields({ access, onChange }: { access: string; onChange: (access: string) => void }) {
  const isEmbargo = access !== '' && access !== RESTRICTED;
  return (
    <>
      <label className="field">
        Access
        <select value={isEmbargo ? SAMPLE_EMBARGO : access} onChange={({ target }) => onChange(target.value)}>
          <option value="">As each seed says</option>
          <option value={RESTRICTED}>Restricted, for all its seeds</option>
          <option value={SAMPLE_EMBARGO}>Embargoed, for all its seeds</option>
        </select>
      </label>
      {isEmbargo && (
        <label className="field">
          Last day of the embargo
          <input
            type="date"
            required
            max="9999-12-31"
            value={embargoDay(access) ?? ''}
            onChange={({ target }) => onChange(embargoUntil(target.value))}
          />
        </label>
      )}
    </>
  );
}
