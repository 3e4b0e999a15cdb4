// Writes the head of a report for a terminal.
import { formatBytes, formatCount } from '../../../../shared/quantities.ts';
import { describeDuplicates, describeKept, describeScope, remarksOn } from '../../../../shared/report/remarks.ts';
import { DIVISIONS, type Division } from '../../../../shared/report/words.ts';
import type { Report } from '../report.ts';
import { isoTime } from './json.ts';

const SHOWN = 10;

export function* asLines({ overview }: Report): Generator<string> {
  const { name, totals, unattributed } = overview;
  const span = totals.count > 0 ? `, from ${isoTime(totals.firstTime)} to ${isoTime(totals.lastTime)}` : '';
  yield `${name}: ${formatCount(totals.count, 'URL')} and ${formatBytes(totals.bytes)}${span}`;
  yield* describeScope(overview);
  yield describeDuplicates(totals);
  if (unattributed.count > 0) yield `${formatCount(unattributed.count, 'URL')} could not be traced to a seed.`;
  const columns = (count: string, bytes: string, rest: string) => `${count.padStart(9)} ${bytes.padStart(9)}  ${rest}`;
  for (const division of Object.keys(DIVISIONS) as Division[]) {
    const groups = overview[division];
    yield '';
    yield columns('URLs', 'Bytes', DIVISIONS[division].heading);
    for (const [at, { key, count, bytes }] of groups.slice(0, SHOWN).entries()) {
      yield columns(count.toLocaleString('en'), formatBytes(bytes), DIVISIONS[division].name(key));
      const seed = division === 'seeds' ? overview.seeds[at] : undefined;
      if (seed?.kept) yield columns('', '', `  ${describeKept(seed.kept)}`);
      for (const { text } of seed ? remarksOn(seed) : []) yield columns('', '', `  ${text}`);
    }
    if (groups.length > SHOWN) yield columns('', '', `and ${(groups.length - SHOWN).toLocaleString('en')} more`);
  }
  if (overview.sumsUnfetched || overview.unfetched.length === 0) return;
  yield '';
  yield columns('URLs', '', 'Not fetched');
  for (const { key, count } of overview.unfetched)
    yield columns(count.toLocaleString('en'), '', DIVISIONS.statusCodes.name(key));
}
