import './survey.css';
import { useState } from 'react';
import type { ListedSeed } from '../../../shared/api/seeds.ts';
import type { Finding, Progress } from '../../../shared/api/survey.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { api } from '../../app/api.ts';
import { attempt } from '../../app/notices.tsx';
import { usePolling } from '../../app/use-polling.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Message, ProgressBar } from '../../ui/feedback.tsx';
import { FindingList } from './finding-list.tsx';

interface Props {
  seeds: ListedSeed[];
  onClose: () => void;
  /** This is called when rows have changed. The dialog stays open to show what was found. */
  onSaved: () => void;
}

function describe({ isRunning, done, total }: Progress): string {
  if (isRunning) return `Looked at ${done} of ${formatCount(total, 'seed')}…`;
  const count =
    done < total ? `Stopped after ${done} of ${formatCount(total, 'seed')}` : `Surveyed ${formatCount(total, 'seed')}`;
  return `${count}. What was found is in the sheet.`;
}

export function SurveyDialog({ seeds, onClose, onSaved }: Props) {
  const [urls] = useState(() => seeds.map(({ url }) => url));
  const [progress, setProgress] = useState<Progress>();
  const [findings, setFindings] = useState<Finding[]>([]);
  const isRunning = progress?.isRunning ?? false;

  usePolling(isRunning, async () => {
    const news = await api.call('survey.progress', { from: findings.length });
    setFindings([...findings, ...news.findings]);
    setProgress(news);
    if (!news.isRunning) onSaved();
  });

  async function start() {
    await api.call('survey.start', { urls });
    setProgress({ isRunning: true, done: 0, total: urls.length, error: null });
  }

  function close() {
    if (isRunning) attempt(api.call('survey.stop').then(onSaved));
    onClose();
  }

  return (
    <Dialog title={`Survey ${formatCount(urls.length, 'seed')}`} isWide={progress !== undefined} onClose={close}>
      {progress ? (
        <>
          <p role="status">{describe(progress)}</p>
          {isRunning && <ProgressBar share={progress.done / progress.total} />}
          {progress.error && <Message kind="problem">{progress.error}</Message>}
          <FindingList findings={findings} />
        </>
      ) : (
        <>
          <p>
            Stillweb opens each seed’s page once, to see whether it is reachable, redirected or blocked. It fills in the
            title, link type, year last modified, level, meta tags and likely problems.
          </p>
          <p className="muted">
            {urls.length > 0 ? 'Only empty cells are filled, and nothing is captured.' : 'Add some seeds first.'}
          </p>
        </>
      )}
      <footer>
        {!progress && <Button onPress={close}>Cancel</Button>}
        {/* It is one button throughout, so that it keeps the keyboard's focus. */}
        <Button
          autoFocus
          isPrimary={!isRunning}
          isDisabled={urls.length === 0}
          onPress={progress && !isRunning ? close : () => attempt(isRunning ? api.call('survey.stop') : start())}
        >
          {progress ? (isRunning ? 'Stop' : 'Done') : 'Start survey'}
        </Button>
      </footer>
    </Dialog>
  );
}
