import { join } from 'node:path';
import { z } from 'zod';
import { readJsonFile } from '../../archive/json-file.ts';

/** This much room is allowed for a task bar or dock at the edge of the main display. */
const EDGE = 200;

const bounds = z.object({
  left: z.int(),
  top: z.int(),
  right: z.int(),
  bottom: z.int(),
  maximized: z.boolean(),
  work_area_left: z.int(),
  work_area_top: z.int(),
});

/** The browser files the window under `127.0.0.1_/` with each dot a level, and then fails to find it there itself. */
const preferences = z.object({
  browser: z.object({
    app_window_placement: z.object({ 127: z.object({ 0: z.object({ 0: z.object({ '1_/': bounds }) }) }) }),
  }),
});

function lastBounds(storage: string): z.infer<typeof bounds> | undefined {
  try {
    const { browser } = readJsonFile(join(storage, 'Default', 'Preferences'), preferences) ?? {};
    return browser?.app_window_placement[127][0][0]['1_/'];
  } catch {
    // The file is the browser's own, and may be of any shape.
    return undefined;
  }
}

/** Returns the switches that put the window where it was, unless that is on another display, which may be gone. */
export function placementSwitches(storage: string): string[] {
  const last = lastBounds(storage);
  if (!last) return ['--window-size=1360,860'];
  if (last.maximized) return ['--start-maximized'];
  const size = `--window-size=${last.right - last.left},${last.bottom - last.top}`;
  const isOnMain = [last.work_area_left, last.work_area_top].every((edge) => edge >= 0 && edge < EDGE);
  return isOnMain ? [size, `--window-position=${last.left},${last.top}`] : [size];
}
