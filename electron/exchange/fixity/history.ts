// Stores fixity in the journal: each check, and each WARC's size and digest when it was first seen whole.
import { z } from 'zod';
import { type FixityCheck, type FixityResult, fixityResult } from '../../../shared/api/fixity.ts';
import type { Journal } from '../../archive/journal/journal.ts';

const fingerprint = z.object({ size: z.int(), sha256: z.string().optional() });
/** The keys are file names. */
export type Fingerprints = Record<string, z.infer<typeof fingerprint>>;

export function recordFingerprints(journal: Journal, files: Fingerprints): void {
  journal.append(Object.entries(files).map(([key, value]) => ({ kind: 'warc', key, value, replaced: null })));
}

export function readFingerprints(journal: Journal): Fingerprints {
  const files: Fingerprints = {};
  for (const entry of journal.entries.withKeyPrefix('warc', '')) {
    const value = journal.read(entry, fingerprint.nullable());
    if (value) files[entry.key] = value;
    else if (value === null) delete files[entry.key];
  }
  return files;
}

export function recordCheck(journal: Journal, result: FixityResult, firstSeen: Fingerprints): void {
  recordFingerprints(journal, firstSeen);
  journal.append([{ kind: 'fixity', key: 'check', value: result, replaced: null }]);
}

/** Returns the checks, the latest first. */
export function readChecks(journal: Journal): FixityCheck[] {
  const checks = journal.entries.withKeyPrefix('fixity', '').flatMap((entry) => {
    const result = journal.read(entry, fixityResult);
    return result ? { ...result, at: Date.parse(entry.at), author: entry.author } : [];
  });
  return checks.reverse();
}
