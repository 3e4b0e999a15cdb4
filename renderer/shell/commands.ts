// Defines what the desktop's menus and the keys of the whole window do.
import { COMMANDS, type Command } from '../../shared/api/window.ts';
import { goTo, showCaptureView } from '../app/navigation.ts';
import { attempt, clearNotices, notify } from '../app/notices.tsx';
import { showDialog } from '../app/shown-dialog.ts';
import { isRunning, leaveArchive, useApp } from '../app/store.ts';
import { saveAll } from '../features/catalog/record/draft.ts';

export function closeArchive(): void {
  attempt(saveAll().then(leaveArchive));
}

export function runCommand(command: Command): void {
  const { archive, crawls } = useApp.getState();
  switch (command) {
    case 'manual':
    case 'help':
    case 'saveLog':
    case 'licences':
      return showDialog(command);
    case 'newArchive':
    case 'openArchive':
      return crawls.some(isRunning)
        ? showDialog('closeArchive')
        : attempt(
            saveAll()
              .then(clearNotices)
              .then(() => showDialog(command)),
          );
  }
  if (!archive) return notify({ message: 'No archive is open. Create or open one first.', isProblem: false });
  if (command === 'closeArchive' && !crawls.some(isRunning)) closeArchive();
  else if (command === 'closeArchive' || command === 'goTo') showDialog(command);
  else if (command === 'newCollection' || command === 'institution') showDialog(command);
  else if (command === 'captures' || command === 'quality')
    showCaptureView(command === 'quality' ? 'findings' : 'pages');
  else if (command === 'eprints') goTo({ section: command });
  else if (command === 'overview') goTo({ collection: null });
  else goTo({ screen: command });
}

/** Like the keys, the menus are off while a dialog is open. */
export function runFromMenu(command: Command): void {
  if (!document.querySelector('.dialog')) runCommand(command);
}

export const COMMAND_KEYS: Record<string, () => void> = {
  ...Object.fromEntries(
    Object.entries(COMMANDS).flatMap(([name, { keys }]) => (keys ? [[keys, () => runCommand(name as Command)]] : [])),
  ),
  F1: () => runCommand('help'),
  // Many keyboards have the slash above another key.
  'Ctrl+Shift+/': () => runCommand('help'),
};
