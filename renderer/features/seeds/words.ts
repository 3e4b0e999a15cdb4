import type { SeedRow } from '../../../shared/api/seeds.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { otherSettingsOf } from '../../../shared/sheet/fields.ts';

export function depthWords(depth: number | null): string {
  if (depth === null) return 'No limit';
  return depth === 0 ? 'No links' : formatCount(depth, 'level');
}

/** Summarises the row's settings that have no column. */
export function describeOtherSettings(row: SeedRow): string {
  const { rules = [], signIn, verifyCertificate, retired, ...rest } = otherSettingsOf(row);
  const others = Object.keys(rest).length;
  return [
    retired ? 'retired' : [],
    signIn ? 'signed in' : [],
    verifyCertificate === false ? 'certificate not checked' : [],
    rules.length > 0 ? formatCount(rules.length, 'rule') : [],
    others > 0 ? formatCount(others, 'other change') : [],
  ]
    .flat()
    .join(', ');
}

export const DEPTHS = [0, 1, 2, 3, 4, 5, 10, 20, null];
