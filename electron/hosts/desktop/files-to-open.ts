// Handles the ways in which a system asks an app to open a file.
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { app, type BrowserWindow, dialog } from 'electron';
import { z } from 'zod';

/** Windows and Linux name them on the command line, and a Linux desktop may do so by URL. */
export function namedFiles(): string[] {
  const words = process.argv.filter((word) => !word.startsWith('-')).slice(app.isPackaged ? 1 : 2);
  return words.map((word) => (word.startsWith('file://') ? fileURLToPath(word) : resolve(word)));
}

/** This must be called before the app is ready, or macOS's first file is missed. */
export function onFilesToOpen(open: (paths: string[]) => void): void {
  app.on('open-file', (event, path) => {
    event.preventDefault();
    open([path]);
  });
  // Chromium rearranges a second instance's arguments, so it sends its files beside them.
  app.on('second-instance', (_event, _arguments, _folder, sent) =>
    open(z.object({ files: z.array(z.string()) }).safeParse(sent).data?.files ?? []),
  );
  open(namedFiles());
}

export async function chooseFiles(window: BrowserWindow): Promise<string[]> {
  const extensions = ['warc', 'gz', 'arc', 'wacz', 'stillweb', 'stillweb-changes'];
  const { filePaths } = await dialog.showOpenDialog(window, {
    properties: ['openFile', 'multiSelections'],
    filters: [{ name: 'Web archives and hand-overs', extensions }],
  });
  return filePaths;
}
