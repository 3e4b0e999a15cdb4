import { type BrowserWindow, Menu, type MenuItemConstructorOptions, type WebContents } from 'electron';

/** Electron shows no menu on a right click by itself. */
export function addContextMenu(contents: WebContents, window: BrowserWindow): void {
  contents.on('context-menu', (_event, { isEditable, selectionText, editFlags, mediaType, x, y, frame }) => {
    const ofField: MenuItemConstructorOptions[] = [
      { role: 'cut', enabled: editFlags.canCut },
      { role: 'copy', enabled: editFlags.canCopy },
      { role: 'paste', enabled: editFlags.canPaste },
      { role: 'selectAll', enabled: editFlags.canSelectAll },
    ];
    const items = isEditable ? ofField : ofField.filter(({ role }) => role === 'copy' && selectionText !== '');
    if (mediaType === 'image') items.push({ label: 'Copy picture', click: () => contents.copyImageAt(x, y) });
    if (items.length > 0) Menu.buildFromTemplate(items).popup({ window, frame: frame ?? undefined });
  });
}
