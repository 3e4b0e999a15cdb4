// One table tells of every capture in a bag whether somebody has vouched for it.
import { stringify } from 'csv-stringify/sync';
import { describeVerdict } from '../../../../shared/api/sign-off.ts';
import { formatCount } from '../../../../shared/quantities.ts';
import type { SeedQuality } from '../../../quality/review/seed-quality.ts';

const HEADINGS = ['Capture', 'Started', 'Seed', 'Verdict', 'Signed off by', 'Signed off at', 'Note', 'Changed at'];

export function signOffsCsv(judged: SeedQuality[]): string {
  const rows = judged.map(({ capture, startedAt, seed, signOff }) => {
    const verdict = signOff ? describeVerdict(signOff) : 'Not signed off';
    return [capture, startedAt, seed, verdict, signOff?.name, signOff?.at, signOff?.note, signOff?.changedAt];
  });
  return stringify([HEADINGS, ...rows], { escape_formulas: true });
}

/** Returns a note for the one who made the bag, or undefined if all in it was accepted as it is. */
export function describeUnaccepted(judged: SeedQuality[]): string | undefined {
  const unsigned = judged.filter(({ signOff }) => !signOff).length;
  const changed = judged.filter(({ signOff }) => signOff?.changedAt).length;
  const parts = [
    ...(unsigned > 0 ? [formatCount(unsigned, 'is not signed off', 'are not signed off')] : []),
    ...(changed > 0 ? [`${changed.toLocaleString('en')} changed after the sign-off`] : []),
  ];
  if (parts.length === 0) return undefined;
  return `It holds ${formatCount(judged.length, 'capture of a seed', 'captures of seeds')}, of which ${parts.join(' and ')}.`;
}
