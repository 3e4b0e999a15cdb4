// What has no picture in the window. A journey reads of it in a diary, and acts on it through standard input.
import { EventEmitter } from 'node:events';
import { createInterface } from 'node:readline';
import type * as Electron from 'electron';
import { app, emitPreventable, note, requireReady } from './app.ts';
import type { Permission } from './session.ts';
import { windows } from './window.ts';

export const powerSaveBlocker: Pick<Electron.PowerSaveBlocker, 'start' | 'stop'> = {
  start(type) {
    note(type);
    return 1;
  },
  stop() {
    note('may sleep');
    return true;
  },
};

type UsedOfStorage = 'isAsyncEncryptionAvailable' | 'encryptStringAsync' | 'decryptStringAsync';

export const safeStorage: Pick<Electron.SafeStorage, UsedOfStorage> = {
  async isAsyncEncryptionAvailable() {
    requireReady('safeStorage');
    return true;
  },
  encryptStringAsync: async (text) => Buffer.from(text).reverse(),
  async decryptStringAsync(bytes) {
    requireReady('safeStorage');
    return { result: Buffer.from(bytes).reverse().toString(), shouldReEncrypt: false };
  },
};

export const dialog: Pick<Electron.Dialog, 'showErrorBox' | 'showMessageBox' | 'showOpenDialog'> = {
  /** Chooses the default button. */
  async showMessageBox(...args: unknown[]) {
    const { message, defaultId = 0 } = args.at(-1) as Electron.MessageBoxOptions;
    note(message);
    return { response: defaultId, checkboxChecked: false };
  },
  showOpenDialog: async () => ({ canceled: false, filePaths: [process.env.DOUBLE_CHOOSES ?? ''] }),
  showErrorBox: (title, content) => console.error(`${title}: ${content}`),
};

export class Notification extends EventEmitter implements Pick<Electron.Notification, 'show'> {
  static isSupported = () => true;

  constructor(private readonly options: Electron.NotificationConstructorOptions) {
    super();
  }

  show(): void {
    note(`Notification: ${this.options.body}`);
  }
}

let menuItems: Electron.MenuItemConstructorOptions[] = [];

export const Menu: Pick<typeof Electron.Menu, 'buildFromTemplate' | 'setApplicationMenu'> = {
  buildFromTemplate(items) {
    const usable = items.filter(({ enabled }) => enabled !== false).map(({ role, label }) => role ?? label);
    return { items, popup: () => note(`Menu: ${usable.join(' ')}`) } as Electron.Menu;
  },
  setApplicationMenu(menu) {
    requireReady('Menu');
    menuItems = menu?.items.flatMap(({ submenu }) => (Array.isArray(submenu) ? submenu : [])) ?? [];
  },
};

interface Order {
  choose?: string;
  openFile?: string;
  rightClick?: Partial<Electron.ContextMenuParams>;
  ask?: Permission;
}

createInterface(process.stdin).on('line', (line) => {
  const { choose, openFile, rightClick, ask } = JSON.parse(line) as Order;
  if (rightClick) windows[0]?.webContents.emit('context-menu', {}, rightClick);
  else if (ask) windows[0]?.webContents.ask(ask);
  else if (openFile) emitPreventable(app, 'open-file', {}, openFile);
  else if (choose === 'Quit') app.quit();
  else (menuItems.find(({ label }) => label === choose) as { click(): void }).click();
});
