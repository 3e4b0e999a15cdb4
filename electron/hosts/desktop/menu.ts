import { Menu, type MenuItemConstructorOptions } from 'electron';
import { COMMANDS, type Command } from '../../../shared/api/window.ts';

const LINE: MenuItemConstructorOptions = { type: 'separator' };

export function setMenu(run: (command: Command) => void, openFile: () => void): void {
  const items = (...commands: Command[]) =>
    commands.map((command) => {
      const { label, keys } = COMMANDS[command];
      return { label, accelerator: keys?.replace('Ctrl', 'CmdOrCtrl'), click: () => run(command) };
    });
  const roles = (...names: MenuItemConstructorOptions['role'][]) => names.map((role) => ({ role }));
  const isMac = process.platform === 'darwin';
  const file = [...items('newArchive', 'openArchive'), { label: 'Open a file…', click: openFile }, LINE];
  const screens = [
    ...items('overview', 'seeds', 'catalog', 'search', 'add', 'share', 'storage'),
    LINE,
    ...items('captures', 'quality', 'eprints', 'goTo'),
  ];
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(isMac ? roles('appMenu') : []),
      { label: '&File', submenu: [...file, ...items('closeArchive'), ...roles(isMac ? 'close' : 'quit')] },
      // On macOS, copy and paste work only through this menu's roles.
      { role: 'editMenu' },
      { label: '&View', submenu: [...screens, LINE, ...roles('zoomIn', 'zoomOut', 'resetZoom', 'togglefullscreen')] },
      ...(isMac ? roles('windowMenu') : []),
      { role: 'help', submenu: items('manual', 'help', 'saveLog', 'licences') },
    ]),
  );
}
