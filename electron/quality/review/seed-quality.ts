import type { Finding, Item } from '../../../shared/api/quality.ts';
import type { SignOff } from '../../../shared/api/sign-off.ts';
import { grouped } from '../../../shared/grouped.ts';
import type { Archive } from '../../archive/archive.ts';
import { UNWATCHED } from '../../task.ts';
import { Findings } from '../findings/findings.ts';
import { readPages } from '../findings/page-signs.ts';
import { AssessedCrawl } from '../findings/assessed-crawl.ts';
import { Reviews } from './reviews.ts';

const MAX_ITEMS = 1000;
/** A finding's words may name a host or a path, so they go only with one of its addresses. */
const UNTOLD = { title: 'A finding about addresses that are left out here', cause: null, remedy: '' };

/** How good one capture of one seed is, as plain JSON. */
export interface SeedQuality {
  seed: string;
  capture: string;
  startedAt: string;
  pages: number;
  pagesChecked: number;
  findings: (Omit<Finding, 'id' | 'seed' | 'actions'> & { items: Item[] })[];
  signOff: SignOff | null;
}

/** Of each seed of a capture. Addresses that `allows` refuses are left out of the findings' lists. */
export async function qualityOfSeeds(
  archive: Archive,
  capture: string,
  allows: (url: string) => boolean,
): Promise<SeedQuality[]> {
  const assessed = new AssessedCrawl(archive, capture);
  await readPages(assessed, UNWATCHED);
  const reviews = new Reviews(archive.journal);
  const findings = new Findings(assessed, reviews);
  const pagesBySeed = grouped(assessed.pages, ({ seed }) => seed);
  const findingsBySeed = grouped(findings.all, ({ seed }) => seed);
  const isAllowed = ({ url, page }: Item) => allows(url) && (page === null || allows(page));

  return assessed.seeds.map((seed) => {
    const pages = pagesBySeed.get(seed) ?? [];
    const told = (findingsBySeed.get(seed) ?? []).map((finding) => {
      const { id: _id, seed: _seed, actions: _actions, ...plain } = findings.plain(finding);
      const all = finding.items(0, MAX_ITEMS);
      const items = all.filter(isAllowed);
      return { ...plain, ...(all.length > 0 && items.length === 0 && UNTOLD), items };
    });
    const signOff = reviews.signOffOf(capture, seed);
    const isWhole = pages.every(({ url }) => allows(url)) && told.every(({ title }) => title !== UNTOLD.title);
    const asTold = (title: string) => (isWhole || told.some((one) => one.title === title) ? title : UNTOLD.title);
    return {
      seed,
      capture,
      startedAt: assessed.record.folder.settings.startedAt,
      pages: pages.length,
      pagesChecked: pages.filter((page) => findings.checks.has(page)).length,
      findings: told,
      signOff: signOff ? { ...signOff, findings: signOff.findings.map(asTold) } : null,
    };
  });
}
