import './seeds.css';
import { Play, Settings2, Sprout, Trash2 } from 'lucide-react';
import { useCallback, useReducer, useState } from 'react';
import type { ListedSeed, SeedRow } from '../../../shared/api/seeds.ts';
import { effectiveSettings } from '../../../shared/api/settings.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { api } from '../../app/api.ts';
import { attempt, notify } from '../../app/notices.tsx';
import { startCapture, useApp, useRunningCrawl } from '../../app/store.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { EmptyState } from '../../ui/feedback.tsx';
import { formatMoment, readableUrl } from '../../ui/format.ts';
import { useAnswer } from '../../ui/use-answer.ts';
import { AddSeeds } from './add-seeds.tsx';
import { readSettings, SettingsFields } from './settings-fields.tsx';
import { StatusBadge } from './status-badge.tsx';
import { describeSettings } from './words.ts';

function LastCapture({ seed: { url, lastCapture } }: { seed: ListedSeed }) {
  if (!lastCapture) return <span className="muted">Not captured yet</span>;
  return (
    <div className="row">
      <StatusBadge status={lastCapture.status} />
      <button type="button" className="link" onClick={() => useApp.setState({ screen: 'captures', seedFilter: url })}>
        {formatCount(lastCapture.pages, 'page')}
      </button>
      <span className="muted">{formatMoment(lastCapture.startedAt)}</span>
    </div>
  );
}

export function SeedsScreen() {
  const running = useRunningCrawl();
  const [changes, refresh] = useReducer((count: number) => count + 1, 0);
  const [editing, setEditing] = useState<SeedRow>();
  const version = `${changes} ${running?.counts.pages}`;
  // oxlint-disable-next-line exhaustive-deps -- a new version is the reason to ask again
  const seeds = useAnswer(useCallback(() => api.call('seeds.list'), [version])).value;
  const put = (row: SeedRow) => api.call('seeds.change', { remove: [], put: [row] }).then(refresh);

  async function remove(seed: SeedRow) {
    await api.call('seeds.change', { remove: [seed.url], put: [] });
    refresh();
    notify({
      message: `${readableUrl(seed.url)} was removed. Its captures are kept.`,
      isProblem: false,
      undo: () => put(seed),
    });
  }

  return (
    <div className="seeds">
      <header className="toolbar">
        <h2 className="spacer">Seeds</h2>
        {seeds && seeds.length > 1 && (
          <Button
            icon={Play}
            isDisabled={running !== undefined}
            onPress={() => attempt(startCapture(seeds.map(({ url }) => url)))}
          >
            Capture all {seeds.length}
          </Button>
        )}
      </header>
      <AddSeeds onAdded={refresh} />
      {seeds?.length === 0 && (
        <EmptyState icon={Sprout} title="No seeds yet">
          <p>A seed is the address where a capture starts. Paste one above.</p>
        </EmptyState>
      )}
      {seeds && seeds.length > 0 && (
        <table className="table" aria-label="Seeds">
          <thead>
            <tr>
              <th>Address</th>
              <th>Settings</th>
              <th>Last capture</th>
              <th className="actions" aria-label="Actions" />
            </tr>
          </thead>
          <tbody>
            {seeds.map((seed) => (
              <tr key={seed.url}>
                <td title={seed.url}>{seed.url}</td>
                <td className="muted">{describeSettings(effectiveSettings(seed.settings))}</td>
                <td>
                  <LastCapture seed={seed} />
                </td>
                <td className="actions">
                  <IconButton
                    icon={Play}
                    label="Capture this seed"
                    isDisabled={running !== undefined}
                    onPress={() => attempt(startCapture([seed.url]))}
                  />
                  <IconButton icon={Settings2} label="Change settings" onPress={() => setEditing(seed)} />
                  <IconButton icon={Trash2} label="Remove seed" onPress={() => attempt(remove(seed))} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {editing && (
        <Dialog title={readableUrl(editing.url)} onClose={() => setEditing(undefined)}>
          <form
            onSubmit={(event) => {
              event.preventDefault();
              attempt(
                put({ ...editing, settings: readSettings(event.currentTarget) }).then(() => setEditing(undefined)),
              );
            }}
          >
            <SettingsFields settings={effectiveSettings(editing.settings)} isOpen />
            <footer>
              <Button onPress={() => setEditing(undefined)}>Cancel</Button>
              <Button isPrimary type="submit">
                Save
              </Button>
            </footer>
          </form>
        </Dialog>
      )}
    </div>
  );
}
