import { useState } from 'react';
import type { Repository } from '../../../../shared/api/harvests.ts';
import { formatCount } from '../../../../shared/quantities.ts';
import { readableUrl } from '../../../../shared/url/readable.ts';
import { Button } from '../../../ui/button.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { formatMoment } from '../../../ui/format.ts';
import { MoreMenu } from '../../../ui/menu.tsx';
import { startSearch } from '../../search/state.ts';

interface Props {
  repository: Repository;
  harvest: (isFull: boolean) => void;
  remove: () => void;
}

export function RepositoryRow({ repository, harvest, remove }: Props) {
  const { url, set, name, records, finishedAt, status, note } = repository;
  const [isConfirming, setConfirming] = useState(false);
  const isRunning = status === 'running';
  const counted = formatCount(records, 'record');
  return (
    <tr>
      <td>
        <strong>{name}</strong>
        <p className="muted">
          {readableUrl(url)}
          {set && `, set ${set}`}
        </p>
        {note && <p className={isRunning ? 'muted' : 'danger'}>{note}</p>}
      </td>
      <td>
        <button type="button" className="link" onClick={() => startSearch({ facets: [{ name: 'seed', value: url }] })}>
          {isRunning ? `${records.toLocaleString('en')} read` : counted}
        </button>
      </td>
      <td>
        {isRunning && <span className="badge capturing">Harvesting</span>}
        {status === 'unfinished' && <span className="badge incomplete">Not finished</span>}
        {status === 'finished' && finishedAt !== null && formatMoment(finishedAt)}
      </td>
      <td>
        <div className="row actions">
          <Button isDisabled={isRunning} onPress={() => harvest(false)}>
            {status === 'unfinished' ? 'Resume' : 'Get changes'}
          </Button>
          <MoreMenu
            label={`More for ${name}`}
            commands={[
              { label: 'Harvest everything again', isDisabled: isRunning, run: () => harvest(true) },
              { label: 'Remove from the catalog…', isDisabled: isRunning, run: () => setConfirming(true) },
            ]}
          />
        </div>
        {isConfirming && (
          <Dialog title={`Remove ${name}?`} onClose={() => setConfirming(false)}>
            <p>This takes its {counted} out of the catalog. Harvesting it again brings them back, with your edits.</p>
            <footer>
              <Button onPress={() => setConfirming(false)}>Cancel</Button>
              <Button
                isPrimary
                onPress={() => {
                  setConfirming(false);
                  remove();
                }}
              >
                Remove
              </Button>
            </footer>
          </Dialog>
        )}
      </td>
    </tr>
  );
}
