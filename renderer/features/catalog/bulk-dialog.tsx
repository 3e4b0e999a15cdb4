import { useDeferredValue, useMemo, useState } from 'react';
import type { BulkChange } from '../../../shared/metadata/bulk.ts';
import { ACCESS, REVIEWED } from '../../../shared/metadata/elements.ts';
import type { Template } from '../../../shared/metadata/template.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { api } from '../../app/api.ts';
import { attempt } from '../../app/notices.tsx';
import { useEngine } from '../../app/queries.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Message } from '../../ui/feedback.tsx';
import { SuggestInput } from '../../ui/suggest-input.tsx';
import { PreviewCount, PreviewNotes, PreviewTable } from './change-preview.tsx';
import { ACCESS_FROM_ABOVE, AccessChooser } from './record/access-field.tsx';
import { registerEdit } from './undo.ts';
import { useTerms } from './use-terms.ts';
import { fieldLabel, reachWords } from './words.ts';

const ACTIONS: Record<BulkChange['action'], string> = {
  add: 'Add a value',
  fill: 'Fill in where it is empty',
  set: 'Replace all values with',
  remove: 'Remove a value',
  replace: 'Find and replace text',
  clear: 'Remove all values',
  restore: 'Go back to the automatic values',
};
/** With more records than this, the preview waits until the user requests it. */
const MAX_LIVE_PREVIEW = 2000;

function ValueFields({ change, onChange }: { change: BulkChange; onChange: (changes: Partial<BulkChange>) => void }) {
  const { element, action, text, replacement } = change;
  const find = useTerms(element, true);
  if (element === ACCESS)
    return <AccessChooser value={text} unset={ACCESS_FROM_ABOVE} onChange={(access) => onChange({ text: access })} />;
  if (element === REVIEWED) {
    return (
      <select aria-label="Reviewed" value={text} onChange={({ target }) => onChange({ text: target.value })}>
        <option value="">Not reviewed</option>
        <option value="yes">Reviewed</option>
      </select>
    );
  }
  return (
    <>
      <select
        aria-label="What to do"
        value={action}
        onChange={({ target }) => onChange({ action: target.value as BulkChange['action'] })}
      >
        {Object.entries(ACTIONS).map(([name, words]) => (
          <option key={name} value={name}>
            {words}
          </option>
        ))}
      </select>
      {action !== 'clear' && action !== 'restore' && (
        <SuggestInput
          aria-label="Value"
          placeholder={action === 'replace' ? 'Find' : 'Value'}
          value={text}
          suggestions={find(text)}
          onChange={(typed) => onChange({ text: typed })}
          onPick={({ label }) => onChange({ text: label })}
        />
      )}
      {action === 'replace' && (
        <input
          aria-label="Replace with"
          placeholder="Replace with"
          value={replacement}
          onChange={({ target }) => onChange({ replacement: target.value })}
        />
      )}
    </>
  );
}

export function BulkDialog({
  numbers: given,
  template,
  onClose,
}: {
  numbers: number[];
  template: Template;
  onClose: () => void;
}) {
  // Records that arrive while the dialog is open were not chosen.
  const [numbers] = useState(given);
  const [change, setChange] = useState<BulkChange>({ element: 'subject', action: 'add', text: '', replacement: '' });
  const [requested, setRequested] = useState<BulkChange>();
  const [isBusy, setBusy] = useState(false);
  const typed = useDeferredValue(change);
  const previewed = numbers.length <= MAX_LIVE_PREVIEW ? typed : requested;
  const { value, error, isCurrent } = useEngine(
    'catalog.previewBulk',
    { numbers, change: previewed ?? change },
    { isWanted: previewed !== undefined },
  );
  const preview = isCurrent && !error && previewed === change ? value : undefined;
  const elements = useMemo(() => [...template.elements.map(({ name }) => name), REVIEWED, ACCESS], [template]);

  async function apply() {
    setBusy(true);
    const edited = await api.call('catalog.applyBulk', { numbers, change }).finally(() => setBusy(false));
    const changed = `${fieldLabel(template, change.element)} changed in ${reachWords(edited)}.`;
    registerEdit(edited, [changed, ...edited.notes].join(' '));
    onClose();
  }

  return (
    <Dialog title={`Edit ${formatCount(numbers.length, 'record')}`} isWide onClose={onClose}>
      <div className="row">
        <select
          aria-label="Element"
          autoFocus
          value={change.element}
          onChange={({ target }) =>
            setChange({
              element: target.value,
              action: target.value.startsWith('admin.') ? 'set' : 'add',
              text: '',
              replacement: '',
            })
          }
        >
          {elements.map((name) => (
            <option key={name} value={name}>
              {fieldLabel(template, name)}
            </option>
          ))}
        </select>
        <ValueFields change={change} onChange={(changes) => setChange({ ...change, ...changes })} />
      </div>
      {error && <Message kind="problem">{error}</Message>}
      <PreviewTable preview={value} />
      <PreviewNotes notes={preview?.notes ?? []} />
      <footer className="row">
        <PreviewCount preview={preview} />
        <Button onPress={onClose}>Cancel</Button>
        {previewed !== typed && <Button onPress={() => setRequested(change)}>Preview</Button>}
        <Button isPrimary isDisabled={!preview?.records || isBusy} onPress={() => attempt(apply())}>
          Apply
        </Button>
      </footer>
    </Dialog>
  );
}
