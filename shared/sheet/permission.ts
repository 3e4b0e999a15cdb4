// Reads what a row says of the permission to capture its site.
import type { PassedOver, PassedSeed, SeedRow } from '../api/seeds.ts';
import { grouped } from '../grouped.ts';
import { parseDay } from '../metadata/access.ts';
import { Problem } from '../problem.ts';
import { formatCount } from '../quantities.ts';
import { isoDay } from '../url/timestamp.ts';
import { PASSED_OVER_WORDS } from './words.ts';

const SEEDS_NAMED = 2;

export const PERMISSIONS = ['Asked', 'Granted', 'Refused'] as const;
/** A workbook may say that a permission has run out without saying when. */
type Permission = (typeof PERMISSIONS)[number] | 'Expired' | '';

/** The window offers these, with the basis that PREMIS has for each. Any other text may stand there too. */
export const BASES = {
  'Owner’s permission': 'license',
  'Open licence': 'license',
  'Legal deposit': 'statute',
  'Copyright exception': 'copyright',
  'Institutional policy': 'policy',
  'Donor agreement': 'donor',
} as const;

/** The first that matches counts, so a word that stops a capture goes before one that allows it. */
const WORDINGS: [RegExp, Permission][] = [
  [/^(?:-+|–|n\/?a|none|not (?:yet )?(?:asked|requested|sought|needed|required))$/, ''],
  [/^(?:received )?(?:no (?:reply|response|answer)|not yet granted)\b/, 'Asked'],
  [
    /^(?:no|n|false)$|\b(?:refused|refusal|denied|declined|rejected|revoked|withdrawn|withheld|opted out|not (?:granted|given))\b/,
    'Refused',
  ],
  [/(?<!\bnot (?:yet )?)\b(?:expired|lapsed)\b/, 'Expired'],
  [/^(?:asked|requested|pending|sent|sought|awaiting|waiting|notified)\b/, 'Asked'],
  [/^(?:yes|y|true|ok)$|^(?:granted|given|approved|agreed|obtained|received)\b/, 'Granted'],
];

export function parsePermission(typed: string): Permission {
  const text = typed
    .trim()
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/^permission /, '');
  const found = text === '' ? '' : WORDINGS.find(([words]) => words.test(text))?.[1];
  if (found !== undefined) return found;
  throw new Problem(`“${typed.slice(0, 60)}” does not fit under Permission. Write Asked, Granted or Refused.`);
}

export function parseExpiry(typed: string): string {
  const text = typed.trim();
  const day = /^(?:|-+|–|never|none|n\/?a|open|indefinite|perpetual)$/i.test(text) ? '' : parseDay(text);
  if (day !== undefined) return day;
  throw new Problem(
    `“${typed.slice(0, 60)}” is no day on which a permission expires. Write it like 2030-12-31, year first.`,
  );
}

/** A permission lasts through its day, in UTC. */
export function passedOverFor(
  { columns }: Pick<SeedRow, 'columns'>,
  isPaused: boolean,
  now = Date.now(),
): PassedOver | undefined {
  const { permission, permissionExpires: expires } = columns;
  if (permission === 'Refused') return 'refused';
  if (permission === 'Expired' || (expires && expires < isoDay(now))) return 'expired';
  return isPaused ? 'paused' : undefined;
}

/** Names a few seeds, and counts more. */
export function describePassedOver(passed: PassedSeed[]): string {
  if (passed.length <= SEEDS_NAMED)
    return passed.map(({ url, why }) => `${url} was passed over, since ${PASSED_OVER_WORDS[why]}.`).join(' ');
  const counts = Array.from(
    grouped(passed, ({ why }) => why),
    ([why, { length }]) => `${length.toLocaleString('en')} ${why}`,
  );
  return `${formatCount(passed.length, 'seed')} were passed over: ${counts.join(', ')}.`;
}
