import '../ui/styles.css';
import { createRoot } from 'react-dom/client';
import { describePassedOver } from '../../shared/sheet/permission.ts';
import { api } from '../app/api.ts';
import { loadConfig, ReplayOrigin } from '../app/config.ts';
import { takeJobs } from '../app/jobs.tsx';
import { logFault } from '../app/log.ts';
import { attempt, Notices, notify, notifyUnlessTold } from '../app/notices.tsx';
import { loadPreferences } from '../app/preferences.ts';
import { enterArchive, isRunning, takeProgress, useApp } from '../app/store.ts';
import { IndexingDialog } from '../features/archives/indexing-dialog.tsx';
import { OperatorDialog } from '../features/programme/operator-dialog.tsx';
import { CommandDialogs } from './command-dialogs.tsx';
import { runFromMenu } from './commands.ts';
import { FaultBoundary } from './faults.tsx';
import { collectOpenedFiles } from './opened-files.ts';
import { Shell } from './shell.tsx';
import { Welcome } from './welcome.tsx';

function App({ replayOrigin }: { replayOrigin: string }) {
  const archive = useApp((state) => state.archive);
  return (
    <ReplayOrigin value={replayOrigin}>
      <FaultBoundary key={archive?.path}>
        {archive ? <Shell archive={archive} /> : <Welcome />}
        <OperatorDialog />
      </FaultBoundary>
      <CommandDialogs />
      <IndexingDialog />
      <Notices />
    </ReplayOrigin>
  );
}

api.on('crawls.progress', takeProgress);
api.on('crawls.queueChanged', (waiting) => useApp.setState({ waiting }));
api.on('jobs.changed', takeJobs);
api.on('crawls.passedOver', (passed) => notify({ message: describePassedOver(passed), isProblem: false }));
api.on('notice', ({ message }) => notify({ message, isProblem: true }));
api.on('command', runFromMenu);
api.on('work.ended', ({ message, isCapture }) => {
  const { screen, captureView } = useApp.getState();
  const isWatched = isCapture && screen === 'capture' && captureView === 'pages' && document.hasFocus();
  if (isCapture && !isWatched) notify({ message, isProblem: false });
  if (!isCapture) notifyUnlessTold(message);
});
addEventListener('error', ({ error, message }) => logFault(error ?? message));
addEventListener('unhandledrejection', ({ reason }) => logFault(reason));

// Electron shows its own confirmation, and would take this one as a silent refusal.
addEventListener('beforeunload', (event) => {
  if (!('stillweb' in globalThis) && useApp.getState().crawls.some(isRunning)) event.preventDefault();
});

// After a reload the engine still has its archive open.
const reentering = api.call('archives.current').then(async (archive) => archive && (await enterArchive(archive)));
attempt(reentering);
attempt(api.call('jobs.list').then(takeJobs));
const [{ replayOrigin }] = await Promise.all([loadConfig(), loadPreferences(), reentering.catch(() => {})]);
createRoot(document.getElementById('root') as HTMLElement).render(<App replayOrigin={replayOrigin} />);
api.on('openedFiles.waiting', () => attempt(collectOpenedFiles()));
attempt(collectOpenedFiles());
