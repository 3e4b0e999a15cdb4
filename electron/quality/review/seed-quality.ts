import { setImmediate } from 'node:timers/promises';
import type { Finding, Item } from '../../../shared/api/quality.ts';
import type { SignOff } from '../../../shared/api/sign-off.ts';
import { grouped } from '../../../shared/grouped.ts';
import type { Archive } from '../../archive/archive.ts';
import { stepOf, type Task, UNWATCHED, withProgress } from '../../task.ts';
import { withoutClosedAddresses } from '../closed-addresses.ts';
import { groupBySeed } from '../crawl-pages.ts';
import { Findings } from '../findings/findings.ts';
import { readPages } from '../findings/page-signs.ts';
import { AssessedCrawl } from '../findings/assessed-crawl.ts';
import { Reviews } from './reviews.ts';

const MAX_ITEMS = 1000;
/** A finding's title may name a host or a path, so this replaces it if none of its addresses may leave. */
const WITHHELD = { title: 'A finding about addresses that are left out here', cause: null, remedy: '' };

/** Describes the quality of one seed's crawl, as plain JSON. */
export interface SeedQuality {
  seed: string;
  capture: string;
  startedAt: string;
  pages: number;
  pagesChecked: number;
  findings: (Omit<Finding, 'id' | 'seed' | 'actions'> & { items: Item[] })[];
  signOff: SignOff | null;
}

/** Returns the quality of each seed of a crawl. Addresses that `allows` refuses are left out of the findings. */
export async function qualityOfSeeds(
  archive: Archive,
  capture: string,
  allows: (url: string) => boolean,
  task: Task = UNWATCHED,
): Promise<SeedQuality[]> {
  const pause = () => setImmediate().then(() => task.signal.throwIfAborted());
  await pause();
  const assessed = new AssessedCrawl(archive, capture);
  await readPages(assessed, stepOf(task, 0, 0.8));
  await pause();
  const reviews = new Reviews(archive.journal);
  const findings = new Findings(assessed, reviews);
  await pause();
  const pagesBySeed = groupBySeed(assessed.pages, (page) => page);
  const findingsBySeed = grouped(findings.all, ({ seed }) => seed);
  const isAllowed = ({ url, page }: Item) => allows(url) && (page === null || allows(page));

  const qualities: SeedQuality[] = [];
  for await (const seed of withProgress(assessed.seeds, stepOf(task, 0.8, 1))) {
    const pages = pagesBySeed.get(seed) ?? [];
    let isWhole = pages.every(({ url }) => allows(url));
    const shown = (findingsBySeed.get(seed) ?? []).map((finding) => {
      const { id: _id, seed: _seed, actions: _actions, ...plain } = findings.plain(finding);
      const all = finding.items(0, MAX_ITEMS);
      const items = all
        .filter(isAllowed)
        .map((item) => ({ ...item, detail: withoutClosedAddresses(item.detail, allows) }));
      const isWithheld = all.length > 0 && items.length === 0;
      if (isWithheld) isWhole = false;
      return { ...plain, ...(isWithheld && WITHHELD), items };
    });
    // A sign-off quotes titles, which may name closed addresses. A text that leaves anyway may leave there too.
    const leaving = new Set(shown.map(({ title }) => title));
    const redact = (title: string) => (isWhole || leaving.has(title) ? title : WITHHELD.title);
    const signOff = reviews.signOffOf(capture, seed);
    qualities.push({
      seed,
      capture,
      startedAt: assessed.record.folder.settings.startedAt,
      pages: pages.length,
      pagesChecked: pages.filter((page) => findings.checks.has(page)).length,
      findings: shown,
      signOff: signOff ? { ...signOff, findings: signOff.findings.map(redact) } : null,
    });
  }
  return qualities;
}
