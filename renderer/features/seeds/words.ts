import type { SeedStatus } from '../../../shared/api/seeds.ts';
import type { ScopeKind, SeedSettings } from '../../../shared/api/settings.ts';
import { formatCount } from '../../../shared/quantities.ts';

export const SCOPE_WORDS: Record<ScopeKind, string> = {
  page: 'This page only',
  prefix: 'This folder and below',
  host: 'The whole site',
  domain: 'The site and its subdomains',
};

export const STATUS_WORDS: Record<SeedStatus, string> = {
  capturing: 'Capturing',
  complete: 'Complete',
  incomplete: 'Incomplete',
  limited: 'Reached a limit',
  blocked: 'Blocked',
  failed: 'Failed',
  stopped: 'Stopped',
};

export function depthWords(depth: number | null): string {
  if (depth === null) return 'No limit';
  return depth === 0 ? 'No links' : formatCount(depth, 'level');
}

export function describeSettings({ scope, depth, maxPages, verifyCertificate }: SeedSettings): string {
  return [
    SCOPE_WORDS[scope],
    scope === 'page' ? [] : depth === null ? 'all levels' : depthWords(depth).toLowerCase(),
    maxPages === null ? [] : `at most ${formatCount(maxPages, 'page')}`,
    verifyCertificate ? [] : 'certificate not checked',
  ]
    .flat()
    .join(', ');
}
