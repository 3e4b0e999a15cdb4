import './survey.css';
import { useRef, useState } from 'react';
import type { ListedSeed } from '../../../shared/api/seeds.ts';
import type { Finding, Progress } from '../../../shared/api/survey.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { describePassedOver } from '../../../shared/sheet/permission.ts';
import { api } from '../../app/api.ts';
import { attempt } from '../../app/notices.tsx';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Message, ProgressBar } from '../../ui/feedback.tsx';
import { useLoaded } from '../../ui/queries.ts';
import { FindingList } from './finding-list.tsx';

interface Props {
  seeds: ListedSeed[];
  onClose: () => void;
}

function describe({ isRunning, done, total }: Progress): string {
  if (isRunning) return `Looked at ${done} of ${formatCount(total, 'seed')}…`;
  const count =
    done < total ? `Stopped after ${done} of ${formatCount(total, 'seed')}` : `Surveyed ${formatCount(total, 'seed')}`;
  return `${count}. What was found is in the sheet.`;
}

export function SurveyDialog({ seeds, onClose }: Props) {
  const [urls] = useState(() => seeds.flatMap(({ url, passedOver }) => (passedOver ? [] : url)));
  const passed = seeds.flatMap(({ url, passedOver }) => (passedOver ? { url, why: passedOver } : []));
  const [isStarted, setStarted] = useState(false);
  const received = useRef<Finding[]>([]);

  async function loadNews() {
    const news = await api.call('survey.progress', { from: received.current.length });
    received.current = [...received.current, ...news.findings];
    return { ...news, findings: received.current };
  }

  const { value, error } = useLoaded('survey.progress', null, loadNews, {
    isWanted: isStarted,
    isPolled: (news) => news.isRunning,
  });
  const awaited = { isRunning: !error, done: 0, total: urls.length, error: error ?? null, findings: [] };
  const progress = isStarted ? (value ?? awaited) : undefined;
  const isRunning = progress?.isRunning ?? false;

  async function start() {
    await api.call('survey.start', { urls });
    setStarted(true);
  }

  function close() {
    if (isRunning) attempt(api.call('survey.stop'));
    onClose();
  }

  return (
    <Dialog title={`Survey ${formatCount(urls.length, 'seed')}`} isWide={progress !== undefined} onClose={close}>
      {progress ? (
        <>
          <p role="status">{describe(progress)}</p>
          {isRunning && <ProgressBar share={progress.done / progress.total} />}
          {progress.error && <Message kind="problem">{progress.error}</Message>}
          <FindingList findings={progress.findings} />
        </>
      ) : (
        <>
          <p>
            Stillweb opens each seed’s page once, to see whether it is reachable, redirected or blocked. It fills in the
            title, link type, year last modified, level, meta tags and likely problems.
          </p>
          <p className="muted">Only empty cells are filled, and nothing is captured.</p>
          {passed.length > 0 && <Message kind="warning">{describePassedOver(passed)}</Message>}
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
