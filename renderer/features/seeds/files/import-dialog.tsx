import { useState } from 'react';
import type { Choices, Preview } from '../../../../shared/api/sheet.ts';
import { formatCount } from '../../../../shared/quantities.ts';
import { api } from '../../../app/api.ts';
import { attempt, notify } from '../../../app/notices.tsx';
import { Button } from '../../../ui/button.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { Message } from '../../../ui/feedback.tsx';
import { useLoaded } from '../../../ui/queries.ts';
import { remember } from '../grid/history.ts';
import { afterPendingEdits, showChanges } from '../grid/rows.ts';
import { ColumnMapping } from './column-mapping.tsx';
import { RowNotes } from './row-notes.tsx';
import type { PickedFile } from './transfer.ts';

function describe({ newSeeds, knownSeeds, refused }: Preview): string {
  return [
    formatCount(newSeeds, 'new seed'),
    knownSeeds > 0 ? `${knownSeeds.toLocaleString('en')} updated` : [],
    refused.length > 0 ? `${formatCount(refused.length, 'row')} left out` : [],
  ]
    .flat()
    .join(', ');
}

interface Props {
  file: PickedFile;
  onImported: () => void;
  onClose: () => void;
}

export function ImportDialog({ file, onImported, onClose }: Props) {
  const [choices, setChoices] = useState<Choices>({});
  const [isImporting, setImporting] = useState(false);
  // The file's bytes are left out of the key, which is compared on each render.
  const load = () => afterPendingEdits(() => api.call('sheet.preview', { ...file, choices }));
  const { value: preview, error, isCurrent } = useLoaded('sheet.preview', { name: file.name, choices }, load);
  const count = preview ? preview.newSeeds + preview.knownSeeds : 0;
  const isReady = isCurrent && count > 0 && !isImporting;

  async function run(shown: Preview) {
    setImporting(true);
    try {
      const step = await afterPendingEdits(() => api.call('sheet.import', { ...file, choices }));
      showChanges(step);
      remember(step);
      notify({ message: `${file.name}: ${describe(shown)}.`, isProblem: false });
      onImported();
    } finally {
      setImporting(false);
    }
  }

  return (
    <Dialog isWide title={`Import ${file.name}`} onClose={onClose}>
      {error && <Message kind="problem">{error}</Message>}
      {!preview && !error && <p className="muted">Reading the file…</p>}
      {preview && (
        <>
          <div className="row">
            <label className="check spacer">
              <input
                type="checkbox"
                checked={choices.hasHeader ?? preview.hasHeader}
                onChange={(event) => setChoices({ sheet: choices.sheet, hasHeader: event.target.checked })}
              />
              The columns have headings
            </label>
            {preview.sheets.length > 1 && (
              <label className="check">
                Sheet
                <select
                  value={choices.sheet ?? preview.sheet}
                  onChange={(event) => setChoices({ sheet: event.target.value })}
                >
                  {preview.sheets.map((sheet) => (
                    <option key={sheet} value={sheet}>
                      {sheet}
                    </option>
                  ))}
                </select>
              </label>
            )}
          </div>
          <ColumnMapping
            columns={preview.columns}
            targets={choices.targets ?? preview.columns.map(({ target }) => target)}
            onChange={(targets) => setChoices({ ...choices, targets })}
          />
          {preview.columnProblem && (
            <Message kind="problem">{preview.columnProblem} Choose “Address” for the one to capture.</Message>
          )}
          {preview.notes.length > 0 && (
            <Message kind="warning">
              {preview.notes.map((note, at) => (
                <p key={at}>{note}</p>
              ))}
            </Message>
          )}
          <RowNotes title="Rows that are left out" notes={preview.refused} />
          <RowNotes title="Rows to check" notes={preview.warnings} />
        </>
      )}
      <footer className="row">
        <span className="spacer muted">{preview && !preview.columnProblem && describe(preview)}</span>
        <Button onPress={onClose}>Cancel</Button>
        <Button isPrimary isDisabled={!isReady} onPress={() => preview && attempt(run(preview))}>
          {isImporting ? 'Importing…' : count > 0 ? `Import ${formatCount(count, 'seed')}` : 'Import'}
        </Button>
      </footer>
    </Dialog>
  );
}
