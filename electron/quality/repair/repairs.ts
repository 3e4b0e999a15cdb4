import type { CrawlSummary } from '../../../shared/api/crawls.ts';
import type { Part } from '../../../shared/api/page-in-view.ts';
import type { Action } from '../../../shared/api/quality.ts';
import type { Rule } from '../../../shared/api/settings.ts';
import { Problem } from '../../../shared/problem.ts';
import { formatCount } from '../../../shared/quantities.ts';
import type { Archive } from '../../archive/archive.ts';
import type { BrowserSource } from '../../capture/browser/tab.ts';
import type { Crawl } from '../../crawl/crawl.ts';
import type { CrawlRecord } from '../../crawl/folder/crawl-record.ts';
import type { SeedStore } from '../../seeds/seed-store.ts';
import type { Task } from '../../task.ts';
import { addChecks, readChecks } from '../check/check-file.ts';
import { checkReplay } from '../check/check-replay.ts';
import { reuseChecks } from '../check/earlier-checks.ts';
import type { FullFinding } from '../findings/finding.ts';
import { Findings } from '../findings/findings.ts';
import type { Gap } from '../findings/gaps.ts';
import { causeOfPart } from '../findings/gap-cause.ts';
import { readPages } from '../findings/page-signs.ts';
import { AssessedCrawl } from '../findings/assessed-crawl.ts';
import type { Reviews } from '../review/reviews.ts';
import { deeperBy, furtherCrawl, including, quotasTimes, type Widening } from './further-crawl.ts';
import { patchCrawl } from './patch-crawl.ts';
import { resumeCrawl } from './resume-crawl.ts';

/** A script that was missing may ask for data, and that for pictures. */
const PATCH_ROUNDS = 4;

interface Dependencies {
  workspace: { archive: Archive; seeds: SeedStore; reviews: Reviews };
  browser: BrowserSource;
  start(record: () => CrawlRecord): Crawl;
  task: Task;
}

const addresses = (count: number) => formatCount(count, 'address', 'addresses');
const gapsIn = (findings: FullFinding[]) => findings.flatMap(({ gaps }) => gaps);
const patchable = ({ open }: Findings) => gapsIn(open.filter(({ actions }) => actions.includes('patch')));

/** Counts the gaps that were filled. An address that is now a dead link is neither a gap nor filled. */
function countMended({ all, assessed }: Findings, requested: Set<string>): number {
  const left = new Set(gapsIn(all).map(({ url }) => url));
  const { archive, allows } = assessed;
  const isDead = (url: string) => (archive.captures.near(url, '').findLast(allows)?.status ?? 0) >= 400;
  return [...requested].filter((url) => !left.has(url) && !isDead(url)).length;
}

/** Applies remedies to one crawl. Each checks again what it changed, and returns its result in a sentence. */
export class Repairs {
  constructor(
    private readonly capture: string,
    private readonly dependencies: Dependencies,
  ) {}

  /** Reads every page, and returns the present findings. */
  async findings(): Promise<Findings> {
    const { workspace, task } = this.dependencies;
    const assessed = new AssessedCrawl(workspace.archive, this.capture);
    await readPages(assessed, task);
    return new Findings(assessed, workspace.reviews);
  }

  /** Checks the replay of the unchecked pages or, if there are none, of all. */
  async check(): Promise<void> {
    const { assessed, unchecked } = await this.findings();
    const { browser, task } = this.dependencies;
    const pages = unchecked.length > 0 ? await reuseChecks(assessed, unchecked, task) : assessed.pages;
    await checkReplay(assessed, pages, browser, task);
  }

  async apply(id: string, action: Action): Promise<string> {
    const findings = await this.findings();
    const finding = findings.get(id);
    if (!finding.actions.includes(action))
      throw new Problem('That is no remedy for this finding. Choose one of its own.');
    if (action === 'deeper') return this.goDeeper([finding.seed], 1);
    if (action === 'double' || action === 'lift')
      return this.extend([finding.seed], quotasTimes(action === 'lift' ? null : 2));
    if (finding.reason) {
      const { record } = findings.assessed;
      const seed = record.findSeed(finding.seed)?.index ?? 0;
      const entries = record.frontier.ofSeed(seed, ['harmful', 'sampled'], { reason: finding.reason });
      return this.extend([finding.seed], including(entries.filter(({ role }) => role === 'page')));
    }
    if (action === 'resume' || finding.kind === 'seed' || finding.kind === 'unfinished') return this.resume(findings);
    return finding.exclusion ? this.exclude(finding, finding.exclusion) : this.patch(finding.gaps);
  }

  /** Fetches one page that was left alone as harmful, or left out of a sample. */
  async fetchAnyway(url: string): Promise<string> {
    const { seeds, frontier } = new AssessedCrawl(this.dependencies.workspace.archive, this.capture).record;
    for (const seed of seeds) {
      const entry = frontier.find({ seed: seed.index, role: 'page', url });
      if (entry?.state === 'harmful' || entry?.state === 'sampled') return this.extend([seed.url], including([entry]));
    }
    throw new Problem('Only a link that was left alone can be fetched here. For what a page sends, record by hand.');
  }

  /** Fetches `gaps`, or else all that the seeds' own rules allow and that is not marked as known. */
  async patch(gaps?: Gap[]): Promise<string> {
    let findings = await this.findings();
    const seen = new Set(gapsIn(findings.all).map(({ url }) => url));
    const requested = new Set<string>();
    let wanted = gaps ?? patchable(findings);
    if (wanted.length === 0) return 'There is nothing that a patch could fetch.';
    for (let round = 0; round < PATCH_ROUNDS && wanted.length > 0; round++) {
      const { assessed } = findings;
      const these = wanted;
      for (const { url } of these) for (const urls of [seen, requested]) urls.add(url);
      await this.run(() => patchCrawl(assessed, these, this.dependencies.workspace.seeds));
      findings = await this.checkAgain(findings, requested);
      wanted = patchable(findings).filter(({ url }) => !seen.has(url));
    }
    const patched = countMended(findings, requested);
    return `Patched ${patched < requested.size ? `${patched} of ` : ''}${addresses(requested.size)}.`;
  }

  /** Patches one page. `lacks` comes from the replay pane, where a reader may find more than a check does. */
  async patchPage(url: string, lacks: Part[]): Promise<string> {
    const { assessed, checks } = await this.findings();
    const page = assessed.pages.find((one) => one.url === url);
    if (!page) throw new Problem('This is not one of the capture’s pages. Patch the capture under Findings.');
    if (!checks.has(page)) await checkReplay(assessed, [page], this.dependencies.browser, this.dependencies.task);
    const check = readChecks(assessed).get(page);
    const all = new Map([...(check?.lacks ?? []), ...lacks].map((part) => [`${part.url} ${part.key}`, part]));
    if (check) addChecks(assessed, [{ ...check, lacks: [...all.values()] }]);

    const wanted = patchable(await this.findings()).filter(({ pages }) => [...pages].some(({ id }) => id === page.id));
    if (wanted.length === 0) return 'Patch cannot fetch these. The capture’s findings say why, and what to do.';
    await this.patch(wanted);
    const left = lacks.filter((part) => causeOfPart(assessed, page, part)).length;
    return `Patched ${left > 0 ? `${lacks.length - left} of ` : ''}${addresses(lacks.length)}.`;
  }

  /** The seeds' rows take the new depth too, or their next capture would seem to have lost pages. */
  async goDeeper(seeds: string[], levels: number | null): Promise<string> {
    const outcome = await this.extend(seeds, deeperBy(levels));
    const { archive, seeds: rows } = this.dependencies.workspace;
    const wanted = new Set(seeds);
    const changed = new AssessedCrawl(archive, this.capture).record.seeds.flatMap(({ url, settings: { depth } }) => {
      const row = wanted.has(url) ? rows.find(url) : undefined;
      const isShallower = row && (rows.get(url).settings.depth ?? Infinity) < (depth ?? Infinity);
      return isShallower ? [{ ...row, settings: { ...row.settings, depth } }] : [];
    });
    rows.change([], changed);
    return outcome;
  }

  private async extend(seeds: string[], widen: Widening): Promise<string> {
    const before = await this.findings();
    const crawl = () => furtherCrawl(before.assessed, seeds, widen, this.dependencies.workspace.seeds);
    return this.afterMore(before, await this.run(crawl));
  }

  private async resume(before: Findings): Promise<string> {
    return this.afterMore(
      before,
      await this.run(() => resumeCrawl(before.assessed.record, this.dependencies.workspace.seeds)),
    );
  }

  private async afterMore(before: Findings, { counts }: CrawlSummary): Promise<string> {
    await this.checkAgain(before, new Set());
    return `Captured ${formatCount(counts.pages - before.assessed.summary.counts.pages, 'more page')}.`;
  }

  private exclude(finding: FullFinding, added: Rule): string {
    const { seeds: rows, reviews } = this.dependencies.workspace;
    const row = rows.find(finding.seed);
    if (!row) throw new Problem(`${finding.seed} is no longer among the seeds. Add it first.`);
    const others = row.settings.rules?.filter(({ value }) => value !== added.value) ?? [];
    rows.change([], [{ ...row, settings: { ...row.settings, rules: [...others, added] } }]);
    reviews.setKnown(this.capture, finding, true);
    return 'The rule is in the seed’s settings, for its next capture.';
  }

  private async run(record: () => CrawlRecord): Promise<CrawlSummary> {
    const { task } = this.dependencies;
    task.signal.throwIfAborted();
    task.report(0, 0);
    const crawl = this.dependencies.start(record);
    const stop = () => void crawl.stop();
    task.signal.addEventListener('abort', stop);
    const summary = await crawl.done.finally(() => task.signal.removeEventListener('abort', stop));
    if (summary.state !== 'finished') throw new Problem(summary.error ?? 'It was stopped. What it fetched is kept.');
    return summary;
  }

  /** Checks the pages that gained a part or were requested, and all new ones if the crawl was fully checked. */
  private async checkAgain(before: Findings, requested: Set<string>): Promise<Findings> {
    const { assessed, checks, all } = await this.findings();
    const left = new Set(gapsIn(all).map(({ url }) => url));
    const mended = gapsIn(before.all).filter(({ url, isPost }) => !left.has(url) || (isPost && requested.has(url)));
    const changed = new Set(mended.flatMap(({ pages }) => Array.from(pages, ({ url }) => url)));
    const wasWhole = before.checks.size > 0 && before.unchecked.length === 0;
    const pages = assessed.pages.filter(
      (page) => changed.has(page.url) || (!checks.has(page) && (wasWhole || requested.has(page.url))),
    );
    await checkReplay(assessed, pages, this.dependencies.browser, this.dependencies.task);
    return this.findings();
  }
}
