import '../../ui/listing.css';
import { DatabaseBackup } from 'lucide-react';
import { useState } from 'react';
import { type Backup, describeBackup } from '../../../shared/api/backups.ts';
import { formatBytes, formatCount } from '../../../shared/quantities.ts';
import { api } from '../../app/api.ts';
import { FolderChooser, useDefaultFolder } from '../../app/folder-chooser.tsx';
import { attempt, notify } from '../../app/notices.tsx';
import { useEngine } from '../../app/queries.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { EmptyState, Message } from '../../ui/feedback.tsx';
import { formatMoment } from '../../ui/format.ts';

function FolderDialog({ onChoose, onClose }: { onChoose: (folder: string) => void; onClose: () => void }) {
  const usual = useDefaultFolder();
  const [typed, setFolder] = useState<string>();
  const folder = typed ?? usual ?? '';
  return (
    <Dialog title="Back up" onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onChoose(folder);
        }}
      >
        <p className="muted">
          Choose a folder on another disk. If it holds other files, the backup gets a folder inside it.
        </p>
        <FolderChooser label="Back up to" path={folder} onChange={setFolder} onArchive={setFolder} />
        <footer>
          <Button onPress={onClose}>Cancel</Button>
          <Button isPrimary type="submit">
            Back up
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}

function BackupRow({ at, author, path, copied, bytes, faults }: Backup) {
  return (
    <tr>
      <td>{formatMoment(at)}</td>
      <td>{author}</td>
      <td className="listed-path">{path}</td>
      <td>
        {formatCount(copied, 'new file')}, {formatBytes(bytes)}
      </td>
      <td>
        {faults.length === 0 ? (
          <span className="badge complete">Verified</span>
        ) : (
          <span className="danger">{formatCount(faults.length, 'fault')}</span>
        )}
      </td>
    </tr>
  );
}

export function Backups() {
  const { value: backups, error } = useEngine('backups.list');
  const [isChoosing, setChoosing] = useState(false);
  const [isBusy, setBusy] = useState(false);
  if (error) return <Message kind="problem">{error}</Message>;
  if (!backups) return null;
  const [last] = backups;

  async function run(folder: string) {
    setChoosing(false);
    setBusy(true);
    const result = await api.call('backups.run', { folder }).finally(() => setBusy(false));
    notify({ message: describeBackup(result), isProblem: result.faults.length > 0 });
  }

  return (
    <>
      <div className="row">
        {last && (
          <Button isPrimary icon={DatabaseBackup} isDisabled={isBusy} onPress={() => attempt(run(last.path))}>
            Back up again
          </Button>
        )}
        <Button
          isPrimary={!last}
          icon={last ? undefined : DatabaseBackup}
          isDisabled={isBusy}
          onPress={() => setChoosing(true)}
        >
          {last ? 'Back up to another folder…' : 'Back up…'}
        </Button>
      </div>
      {last && last.faults.length > 0 && (
        <Message kind="problem">
          {last.faults.map((line) => (
            <p key={line}>{line}</p>
          ))}
        </Message>
      )}
      {last ? (
        <table className="listing" aria-label="Backups">
          <thead>
            <tr>
              <th style={{ width: '20%' }}>Backed up</th>
              <th style={{ width: '11%' }}>By</th>
              <th>To</th>
              <th style={{ width: '21%' }}>Copied</th>
              <th style={{ width: '12%' }}>Result</th>
            </tr>
          </thead>
          <tbody>
            {backups.map((backup) => (
              <BackupRow key={backup.at} {...backup} />
            ))}
          </tbody>
        </table>
      ) : (
        <EmptyState icon={DatabaseBackup} title="This archive has not been backed up yet">
          <p>A backup opens like any archive. After the first, only what is new is copied.</p>
        </EmptyState>
      )}
      {isChoosing && <FolderDialog onChoose={(folder) => attempt(run(folder))} onClose={() => setChoosing(false)} />}
    </>
  );
}
