// An address lies within levels: itself, each folder above it, and its domain. Rules on access are kept by level.
import type { ScopeKind } from '../../../shared/api/settings.ts';
import { domainOf } from '../../../shared/scope/scope.ts';
import { nearKey } from '../../../shared/url/near-key.ts';
import { folderOfIndex } from '../hierarchy.ts';

export function isWebAddress(url: string): boolean {
  return /^https?:/.test(url) && URL.canParse(url);
}

/** Returns the folders of a key, the nearest first. `/board` counts as the folder `/board/`. */
export function foldersOf(key: string): string[] {
  const path = `${key.replace(/\?.*/s, '')}/`.replace(/\/{2,}/g, '/');
  return Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index + 1)).reverse();
}

export function levelsOf(url: string): { exact: string; folders: string[]; domain: string } {
  // Many servers ignore case, so a rule does too.
  const key = nearKey(url).toLowerCase();
  return { exact: `=${key}`, folders: foldersOf(key), domain: `*.${domainOf(new URL(url))}` };
}

/**
 * Returns the levels that a seed's scope holds, and for each whether the seed's address names it. The scope of
 * `/board/agenda.html` holds `/board/`, but a seed that names `/board/` is the more specific one there.
 */
export function levelsOfScope(root: string, scope: ScopeKind): Map<string, boolean> {
  const { exact, folders, domain } = levelsOf(root);
  if (scope === 'page') return new Map([[exact, true]]);
  const key = exact.slice(1);
  const path = key.replace(/\?.*/s, '');
  const held = {
    prefix: [path.slice(0, path.lastIndexOf('/') + 1)],
    host: folders.slice(-1),
    domain: [...folders.slice(-1), domain],
  };
  const levels = new Map(held[scope].map((level) => [level, false]));
  const ownFolder = folderOfIndex(key) ?? (key === path ? `${path}/` : undefined);
  if (ownFolder) levels.set(ownFolder, true);
  return levels.set(exact, true);
}
