// Opens a new archive, and gives a journey its seed spreadsheet. Rows count from 1.
import { expect } from '@playwright/test';
import { createArchive } from './app.ts';

export async function openSheet(start, name, preset?) {
  const app = await start();
  await createArchive(app, name, preset);
  const { window } = app;
  const grid = window.getByRole('grid');
  await expect(grid).toBeVisible();
  const cell = async (row, heading) => {
    await expect(grid.getByRole('columnheader', { name: heading, exact: true })).toBeAttached();
    const column = (await grid.getByRole('columnheader').allTextContents()).indexOf(heading) - 1;
    return grid.locator(`[data-row="${row - 1}"][data-column="${column}"]`);
  };
  return {
    app,
    window,
    grid,
    cell,
    count: window.locator('output'),
    click: async (row, heading, options) => (await cell(row, heading)).click(options),
    keys: async (...names) => {
      for (const key of names) await window.keyboard.press(key);
    },
    expectColumn: async (heading, texts) => {
      for (const [at, text] of texts.entries()) await expect(await cell(at + 1, heading)).toHaveText(text);
    },
    /** Fires the event as the browser does, and returns what is on the clipboard afterwards. */
    clipboard: (type, text = '') =>
      grid.evaluate(
        (element, given) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData('text/plain', given.text);
          element.dispatchEvent(new ClipboardEvent(given.type, { clipboardData, bubbles: true, cancelable: true }));
          return clipboardData.getData('text/plain');
        },
        { type, text },
      ),
    drop: async (fileName, text) => {
      const dataTransfer = await window.evaluateHandle(
        (given) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([given.text], given.fileName));
          return transfer;
        },
        { fileName, text },
      );
      await grid.dispatchEvent('drop', { dataTransfer });
    },
    /** Reads the file that the window offers, since not every host's test double has downloads. */
    exportAs: async (kind) => {
      await window.evaluate(() => {
        const create = URL.createObjectURL.bind(URL);
        globalThis.offered = new Promise((resolve) => {
          URL.createObjectURL = (blob) => {
            resolve(blob);
            return create(blob);
          };
        });
        HTMLAnchorElement.prototype.click = () => {};
      });
      await app.press('Export');
      await window.getByRole('menuitem', { name: kind }).click();
      return Buffer.from(await window.evaluate(async () => [...new Uint8Array(await (await offered).arrayBuffer())]));
    },
  };
}
