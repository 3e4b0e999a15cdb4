// Prepares a paused or stopped crawl to go on, under what the user has changed meanwhile.
import type { CrawlRecord } from '../../crawl/folder/crawl-record.ts';
import { isRefusal } from '../../crawl/fetch/host-health.ts';
import type { CrawlSeed } from '../../crawl/frontier/crawl-seed.ts';
import type { Entry } from '../../crawl/frontier/entry.ts';
import { harmOf } from '../../../shared/scope/harm.ts';
import type { SeedStore } from '../../seeds/seed-store.ts';
import { copyPoliteness } from './patch-crawl.ts';

function isPlainGet({ key }: Entry): boolean {
  return !key.includes(' ');
}

/** Judges again what the old rules let in or kept out. */
function applyRules({ frontier }: CrawlRecord, seed: CrawlSeed): void {
  for (const entry of frontier.ofSeed(seed.index, ['queued', 'excluded', 'leftOut', 'outOfScope'])) {
    const refusal = seed.judge(entry);
    if (entry.state === 'queued') {
      if (refusal?.reason?.code === 'rule') frontier.put(entry, refusal.state, refusal.reason);
    } else if (!refusal && isPlainGet(entry) && (entry.state === 'outOfScope' || entry.reason?.code === 'rule')) {
      // Nobody has asked yet whether it is harmful.
      const code = harmOf(entry.url, '', true);
      frontier.put(entry, code ? 'harmful' : 'queued', code ? { code } : null);
    }
  }
}

/** Gives a crawl the rules, pace and access that its seeds' rows have now. */
export function adoptSettings(record: CrawlRecord, rows: SeedStore): void {
  const { kind } = record.folder.settings;
  if (kind !== 'full' && kind !== 'test') return;
  record.frontier.together(() => {
    for (const seed of record.seeds) {
      const before = seed.settings.rules.length;
      copyPoliteness(seed, rows);
      if (seed.settings.rules.length > before) applyRules(record, seed);
    }
  });
  record.folder.saveSettings();
}

/** Also queues the pages that were refused, since a block may have begun before it was recognized. */
export function resumeCrawl(record: CrawlRecord, rows: SeedStore): CrawlRecord {
  const { frontier } = record;
  adoptSettings(record, rows);
  frontier.together(() => {
    for (const seed of record.seeds) {
      const wasRefused = ({ reason }: Entry) => reason?.code === 'status' && isRefusal(reason.status);
      const refused = frontier.ofSeed(seed.index, ['broken']).filter(wasRefused);
      const forms = seed.learned.onlyLogIn ? frontier.ofSeed(seed.index, ['captured', 'redirected']) : [];
      // The last address of the seed's redirects is the form, which is not wanted again.
      const again = [...refused, ...forms.filter(({ hops }) => !hops.endsWith('R'))];
      for (const entry of again) if (entry.role === 'page') frontier.requeue(entry, true);
    }
  });
  return record;
}
