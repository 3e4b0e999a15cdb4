import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import manifest from '../package.json' with { type: 'json' };

export const VERSION: string = manifest.version;
export const APP_ID = 'app.stillweb.desktop';

function packageFolder(folder: string): string {
  return existsSync(join(folder, 'package.json')) ? folder : packageFolder(dirname(folder));
}

const ROOT = packageFolder(dirname(fileURLToPath(import.meta.url)));

/** Returns the path of a file that ships with Stillweb, found alike from the source, the bundle and the packaged app. */
export function installedFile(folder: 'dist' | 'resources', ...path: string[]): string {
  return join(ROOT, folder, ...path);
}
