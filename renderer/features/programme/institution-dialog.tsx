import { useState } from 'react';
import { type Institution, institution } from '../../../shared/api/collections.ts';
import { messageOf } from '../../../shared/problem.ts';
import { api } from '../../app/api.ts';
import { useEngine } from '../../app/queries.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Message } from '../../ui/feedback.tsx';

const LABELS: [keyof Institution, string][] = [
  ['name', 'Name of the institution'],
  ['address', 'Postal address'],
  ['country', 'Country whose law applies'],
  ['contact', 'Person to contact'],
  ['email', 'E-mail address'],
];

export function InstitutionDialog({ onClose }: { onClose: () => void }) {
  const known = useEngine('institution.get').value;
  const [error, setError] = useState<string>();
  if (!known) return null;
  return (
    <Dialog title="Who keeps this archive?" onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          const typed = institution.parse(Object.fromEntries(new FormData(event.currentTarget)));
          api.call('institution.set', typed).then(onClose, (failure: unknown) => setError(messageOf(failure)));
        }}
      >
        <p className="muted">Each bag names this institution as its source. You may leave any of it empty.</p>
        {LABELS.map(([name, label]) => (
          <label key={name} className="field">
            {label}
            <input name={name} autoFocus={name === 'name'} maxLength={500} defaultValue={known[name]} />
          </label>
        ))}
        {error && <Message kind="problem">{error}</Message>}
        <footer>
          <Button onPress={onClose}>Cancel</Button>
          <Button isPrimary type="submit">
            Save
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}
