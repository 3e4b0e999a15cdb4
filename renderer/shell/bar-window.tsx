// This page is the bar of a window of exact replay. It can command that window, and cannot call the engine.
import '../ui/styles.css';
import { createRoot } from 'react-dom/client';
import { BAR_CHANNEL, type BarCommand, barState } from '../../shared/api/exact.ts';
import { ExactBar } from '../features/replay/exact-bar.tsx';

const root = createRoot(document.getElementById('root') as HTMLElement);

async function send(command: BarCommand): Promise<void> {
  // In an installed browser, the shell around the bar makes room for it.
  if (command.type === 'resize') parent.postMessage(command.height, '*');
  // It fails only once the window is closing.
  await fetch(BAR_CHANNEL, { method: 'POST', body: JSON.stringify(command) }).catch(() => {});
}

new EventSource(BAR_CHANNEL).addEventListener('message', ({ data }: MessageEvent<string>) => {
  root.render(<ExactBar state={barState.parse(JSON.parse(data))} send={send} />);
});
