import { hash } from 'node:crypto';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { realPath } from './real-path.ts';
import { sharedPlaceOf } from './shared-place.ts';

export type Layout = ReturnType<typeof layoutOf>;

export function defaultProfileFolder(): string {
  return resolve(process.env.STILLWEB_PROFILE || envPaths('Stillweb', { suffix: '' }).config);
}

/** Returns the paths of an archive's parts. A shared archive has its cache and its lock in the user's profile. */
export function layoutOf(folder: string, isShared = sharedPlaceOf(folder) !== undefined) {
  const local = isShared
    ? join(defaultProfileFolder(), 'archives', hash('sha256', realPath(folder)).slice(0, 16))
    : folder;
  return {
    warcs: join(folder, 'warcs'),
    crawls: join(folder, 'crawls'),
    checks: join(folder, 'checks'),
    journal: join(folder, 'journal.jsonl'),
    catalog: join(folder, 'catalog'),
    permissions: join(folder, 'permissions'),
    visits: join(folder, 'visits'),
    ocr: join(folder, 'ocr'),
    writers: join(folder, 'writers'),
    lock: join(local, 'stillweb.lock'),
    cache: join(local, 'cache'),
    downloads: join(local, 'cache', 'downloads'),
  };
}
