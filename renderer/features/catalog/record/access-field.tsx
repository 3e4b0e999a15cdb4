import { useEffect, useRef } from 'react';
import type { FullRecord } from '../../../../shared/api/catalog.ts';
import { embargoDay, embargoUntil, OPEN, RESTRICTED, SAMPLE_EMBARGO } from '../../../../shared/metadata/access.ts';

const EMBARGO = 'embargo';
export const ACCESS_FROM_ABOVE = 'Same as the page above it';

interface Props {
  value: string;
  /** Labels the option that sets no access. */
  unset: string;
  onChange: (access: string) => void;
}

export function AccessChooser({ value, unset, onChange }: Props) {
  const day = embargoDay(value);
  const field = useRef<HTMLInputElement>(null);
  // The field keeps a half-typed date, but follows an undo.
  useEffect(() => {
    if (day && field.current && field.current.value !== day) field.current.value = day;
  }, [day]);
  return (
    <div className="row">
      <select
        aria-label="Access"
        value={day ? EMBARGO : value}
        onChange={({ target }) => onChange(target.value === EMBARGO ? SAMPLE_EMBARGO : target.value)}
      >
        <option value="">{unset}</option>
        <option>{OPEN}</option>
        <option>{RESTRICTED}</option>
        <option value={EMBARGO}>Embargoed until</option>
      </select>
      {day && (
        <input
          ref={field}
          type="date"
          aria-label="Last day of the embargo"
          max="9999-12-31"
          defaultValue={day}
          onChange={({ target }) => target.value && onChange(embargoUntil(target.value))}
        />
      )}
    </div>
  );
}

export function AccessField({ record: { access, kind }, ...chooser }: Omit<Props, 'unset'> & { record: FullRecord }) {
  const above = kind === 'site' ? 'Same as its seed' : ACCESS_FROM_ABOVE;
  return (
    <div className="element">
      <div className="element-name">Access</div>
      <div className="element-value">
        {access.isTakenDown || access.isSignedIn ? (
          <p className="muted">
            Restricted, as it was{' '}
            {access.isTakenDown ? 'taken down. See the case under Storage → Takedowns' : 'captured while signed in'}.
          </p>
        ) : (
          <AccessChooser {...chooser} unset={access.own ? above : `${above}: ${access.effective}`} />
        )}
      </div>
    </div>
  );
}
