// What is needed to decide on access may be missing or damaged. What it might have closed then stays in.
import { Problem } from '../../../shared/problem.ts';
import type { Archive } from '../../archive/archive.ts';
import { journalFaults } from '../../crawl/damage/losses.ts';
import type { JournalState } from '../tables/journal-state.ts';
import type { Records } from '../tables/records.ts';
import type { AddressRules } from './address-rules.ts';

/** A lost line may have closed anything, so nothing leaves until the journal is restored or its loss accepted. */
export function journalProblem(archive: Archive): Problem | undefined {
  const [fault] = journalFaults(archive);
  const remedy = 'Restore the file from a backup, or accept the loss under Fixity (stillweb verify --accept-loss).';
  return fault && new Problem(`${fault.text}, so it is not known what is restricted, and nothing may leave. ${remedy}`);
}

/**
 * Pages inherit access along links, and a lost WARC takes some of those with it. This returns those of the `incomplete`
 * seeds in which a page is closed, or may be.
 */
export function doubtfulSeeds(
  incomplete: Set<string>,
  { state, records, rules }: { state: JournalState; records: Records; rules: AddressRules },
): Set<string> {
  const doubtful = new Set<string>();
  for (const id of incomplete.size > 0 ? state.recordsWithAccess() : []) {
    if ((rules.ofRecord(id) ?? 0) <= Date.now()) continue;
    const record = records.placeById(id);
    if (!record) return incomplete;
    for (const seed of record.seeds) if (incomplete.has(seed)) doubtful.add(seed);
  }
  return doubtful;
}
