import { Paperclip } from 'lucide-react';
import { useId, useState } from 'react';
import { FileTrigger } from 'react-aria-components';
import type { Letter, ListedSeed, SeedRow } from '../../../shared/api/seeds.ts';
import { messageOf } from '../../../shared/problem.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { FIELDS } from '../../../shared/sheet/fields.ts';
import { BASES, PERMISSIONS } from '../../../shared/sheet/permission.ts';
import { readableUrl } from '../../../shared/url/readable.ts';
import { api } from '../../app/api.ts';
import { notify } from '../../app/notices.tsx';
import { uploadFile } from '../../app/upload.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Message } from '../../ui/feedback.tsx';

const CELLS = ['permission', 'permissionBasis', 'permissionContact', 'permissionExpires'] as const;
type Cell = (typeof CELLS)[number];

/** Holds only what the user has touched. A null takes the letter off. */
type Edits = Partial<Record<Cell, string>> & { letter?: File | null };

function edited(row: SeedRow, edits: Edits, letter: Letter | undefined): SeedRow {
  let changed = edits.letter === undefined ? row : { ...row, letter };
  for (const name of CELLS) {
    const text = edits[name];
    if (text !== undefined) changed = FIELDS[name].write(changed, text.trim());
  }
  return changed;
}

async function save(seeds: ListedSeed[], edits: Edits): Promise<void> {
  const letter = edits.letter ? await api.call('letters.keep', { upload: await uploadFile(edits.letter) }) : undefined;
  const step = seeds.map((before) => ({ before, after: edited(before, edits, letter) }));
  await api.call('sheet.edit', step);
  const undo = () =>
    api.call(
      'sheet.edit',
      step.map(({ before, after }) => ({ before: after, after: before, isUndo: true })),
    );
  notify({ message: 'The permission was saved.', isProblem: false, undo });
}

/** Edits the permission of one seed, or gives several the values that are changed here. */
export function PermissionDialog({ seeds: chosen, onClose }: { seeds: ListedSeed[]; onClose: () => void }) {
  const basesId = useId();
  // The sheet may be read again while the dialog is open.
  const [seeds] = useState(chosen);
  const [edits, setEdits] = useState<Edits>({});
  const [isSaving, setSaving] = useState(false);
  const [error, setError] = useState<string>();
  const varies = (name: Cell) =>
    edits[name] === undefined && new Set(seeds.map(({ columns }) => columns[name])).size > 1;
  const bind = (name: Cell) => ({
    value: edits[name] ?? (varies(name) ? '' : (seeds[0]?.columns[name] ?? '')),
    onChange: ({ target }: { target: { value: string } }) => setEdits({ ...edits, [name]: target.value }),
  });
  const status = varies('permission') ? 'Varies' : bind('permission').value;
  const kept = [...new Set(seeds.flatMap(({ letter }) => letter?.name ?? []))];
  const letters = edits.letter === undefined ? kept : edits.letter ? [edits.letter.name] : [];
  const subject = seeds.length === 1 ? readableUrl(seeds[0]?.url ?? '') : formatCount(seeds.length, 'seed');

  return (
    <Dialog title={`Permission for ${subject}`} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          setSaving(true);
          save(seeds, edits).then(onClose, (failure: unknown) => {
            setError(messageOf(failure));
            setSaving(false);
          });
        }}
      >
        <p className="muted">
          A seed is passed over once its permission is refused or has expired. What was captured before stays as it is.
        </p>
        <div className="fields">
          <label className="field">
            Status
            <select autoFocus {...bind('permission')} value={status}>
              {[...new Set(['', ...PERMISSIONS, status])].map((option) => (
                <option key={option} value={option}>
                  {option || 'Not asked'}
                </option>
              ))}
            </select>
          </label>
          <label className="field">
            Last day on which it holds
            <input type="date" max="9999-12-31" {...bind('permissionExpires')} />
          </label>
          <label className="field whole">
            Basis
            <input
              list={basesId}
              placeholder={varies('permissionBasis') ? 'Varies' : 'Choose one, or write your own'}
              {...bind('permissionBasis')}
            />
          </label>
          <label className="field whole">
            Contact
            <input
              placeholder={varies('permissionContact') ? 'Varies' : 'A name and an e-mail address'}
              {...bind('permissionContact')}
            />
          </label>
        </div>
        <datalist id={basesId}>
          {Object.keys(BASES).map((basis) => (
            <option key={basis} value={basis} />
          ))}
        </datalist>
        <div className="row">
          <FileTrigger onSelect={(files) => files?.[0] && setEdits({ ...edits, letter: files[0] })}>
            <Button icon={Paperclip}>{letters.length > 0 ? 'Replace the letter…' : 'Attach a letter…'}</Button>
          </FileTrigger>
          <span className="clip spacer">{letters.length > 1 ? formatCount(letters.length, 'letter') : letters[0]}</span>
          {letters.length > 0 && (
            <button type="button" className="link" onClick={() => setEdits({ ...edits, letter: null })}>
              Take off
            </button>
          )}
        </div>
        {error && <Message kind="problem">{error}</Message>}
        <footer>
          <Button onPress={onClose}>Cancel</Button>
          <Button isPrimary type="submit" isDisabled={isSaving}>
            Save
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}
