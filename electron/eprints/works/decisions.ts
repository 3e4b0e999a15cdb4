// Records people's verdicts, splits and joins. They name addresses, so they outlast the cache and later crawls.
import { randomUUID } from 'node:crypto';
import { type Decision, decision, type Verdict } from '../../../shared/api/eprints.ts';
import { Problem } from '../../../shared/problem.ts';
import type { Feed, Journal } from '../../archive/journal/journal.ts';
import type { EprintFiles } from '../tables/files.ts';

function urlsOf(files: EprintFiles, work: number | null): string[] {
  const urls = files.urlsOf(work);
  if (urls.length === 0) throw new Problem('That work has been merged with another meanwhile. Choose it again.');
  return urls;
}

function asOneWork(urls: string[]): Decision[] {
  const value = randomUUID();
  return urls.map((key) => ({ kind: 'eprintWork', key, value }));
}

export function verdictDecisions(files: EprintFiles, work: number, value: Verdict | null): Decision[] {
  return urlsOf(files, work).map((key) => ({ kind: 'eprintVerdict', key, value }));
}

export function joinDecisions(files: EprintFiles, work: number, other: number): Decision[] {
  return asOneWork([...new Set([...urlsOf(files, work), ...urlsOf(files, other)])]);
}

export function splitDecisions(files: EprintFiles, url: string): Decision[] {
  const work = files.workOf(url);
  const others = urlsOf(files, work).filter((other) => other !== url);
  if (others.length === 0) throw new Problem('This is the work’s only source, so there is nothing to split.');
  return [...asOneWork(others), ...asOneWork([url])];
}

/** Writes the decisions to the journal, and returns those that undo them. */
export function recordDecisions(journal: Journal, decisions: Decision[]): Decision[] {
  const changes = decisions.map((made) => ({
    ...made,
    replaced: journal.entries.latest(made.kind, made.key)?.value ?? null,
  }));
  journal.append(changes);
  return changes.map(({ kind, key, replaced }) => decision.parse({ kind, key, value: replaced }));
}

export function followDecisions(journal: Journal, files: EprintFiles): Feed {
  return journal.feed({
    name: 'eprints',
    kinds: ['eprintVerdict', 'eprintWork'],
    reset: () => files.forgetDecisions(),
    apply(entry) {
      const made = journal.read(entry, decision, entry);
      if (made) files.decide(made, entry.place, entry.author);
    },
  });
}
