import type { PassedOver, SeedStatus } from '../api/seeds.ts';
import type { Repetition, ScopeKind, SeedKind } from '../api/settings.ts';

export const KIND_WORDS: Record<SeedKind, string> = { site: 'Web site', eprints: 'E-prints' };

export const SCOPE_WORDS: Record<ScopeKind, string> = {
  page: 'This page only',
  prefix: 'This folder and below',
  host: 'The whole site',
  domain: 'The site and its subdomains',
};

export const REPEAT_WORDS: Record<Repetition, string> = {
  never: 'Never',
  daily: 'Daily',
  weekly: 'Weekly',
  monthly: 'Monthly',
  quarterly: 'Quarterly',
  termly: 'Every term',
  yearly: 'Yearly',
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

export const PASSED_OVER_WORDS: Record<PassedOver, string> = {
  refused: 'permission was refused',
  expired: 'its permission has expired',
  paused: 'it is paused',
};

/** Removes case, spaces and punctuation, for comparing what people type. */
export function folded(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}
