import { createRequire } from 'node:module';
import type * as Snowball from 'snowball-stemmers';
import { installedFile } from '../installation.ts';

/** The library is large, so it is loaded for the first search and not with the catalog. */
export function loadStemmers(): typeof Snowball {
  return createRequire(import.meta.url)(installedFile('dist', 'stemmers.cjs'));
}
