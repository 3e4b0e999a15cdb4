// Works out what a target means: which versions go, and which records go with them.
import { join } from 'node:path';
import type { AddressTarget, ErasureTarget } from '../../shared/api/erasure.ts';
import type { SeedRow } from '../../shared/api/seeds.ts';
import { addressesOf } from '../../shared/sheet/addresses.ts';
import { Problem } from '../../shared/problem.ts';
import { parseAddress, withoutFragment, withoutPassword } from '../../shared/url/address.ts';
import { siteOf } from '../../shared/url/near-key.ts';
import type { Archive } from '../archive/archive.ts';
import { type Capture, isPictureOfPage, RENDERINGS } from '../archive/capture.ts';
import { addressMatcher, subjectOf } from '../archive/erasures.ts';
import { FILE_URN } from '../catalog/identity.ts';
import { CrawlFolder } from '../crawl/folder/crawl-folder.ts';
import { partsOf } from '../crawl/holdings/parts.ts';
import { Frontier } from '../crawl/tables/frontier.ts';
import { FrontierEraser } from '../crawl/tables/frontier-eraser.ts';
import { type Task, withoutProgress, withProgress } from '../task.ts';
import { withRecord } from '../warc/reader.ts';
import { Selection } from './selection.ts';

/** A test capture that is discarded goes whole. */
export type Target = ErasureTarget | { test: string };

const MAX_STEPS_TO_PAGE = 10;

/** Spells the target's address as the archive stores it. */
export function normalized(target: ErasureTarget): ErasureTarget {
  if ('seed' in target) return { ...target, seed: withoutPassword(parseAddress(target.seed).href) };
  if ((target.from ?? -Infinity) > (target.to ?? Infinity))
    throw new Problem('The first date is later than the last. Swap them.');
  if (target.url.startsWith(FILE_URN)) return target;
  return { ...target, url: withoutFragment(withoutPassword(parseAddress(target.url).href)) };
}

/** Finds a row of the spreadsheet by its present address. */
export type FindRow = (seed: string) => SeedRow | undefined;

export async function select(archive: Archive, target: Target, findRow: FindRow, task: Task) {
  const selection = new Selection();
  if ('test' in target) takeCrawl(archive, new CrawlFolder(archive, target.test), selection);
  else if ('url' in target) await takeAddress(archive, target, selection, task);
  else {
    const row = findRow(target.seed);
    const addresses = addressesOf(row ?? { url: target.seed });
    for (const seed of addresses) await takeSeed(archive, { ...target, seed }, selection, task);
    if (target.crawl === undefined && (selection.crawls.size > 0 || row)) {
      selection.row = target.seed;
      selection.formerUrls = row?.formerUrls ?? [];
    }
  }
  if (selection.isEmpty) throw new NothingToErase(describeNothing(target));
  for await (const version of withProgress(selection.versions.values(), task)) {
    if (selection.takesCrawl(version.crawl)) continue;
    selection.metadata.push(...archive.captures.metadata.about(version));
    await takeRenderings(archive, version, selection);
  }
  return selection;
}

export class NothingToErase extends Problem {}

function describeNothing(target: Target): string {
  if ('test' in target) return `This archive has no capture ${target.test}.`;
  if ('seed' in target) {
    const place = target.crawl === undefined ? 'this archive' : `the capture ${target.crawl}`;
    return `${target.seed} is not a seed of ${place}. Give its address as the list of seeds has it.`;
  }
  const isDated = target.from !== undefined || target.to !== undefined;
  const what = `${target.isPrefix ? 'at or below' : 'of'} ${target.url}${isDated ? ' from those dates' : ''}`;
  return `This archive holds nothing ${what}. Check the address${isDated ? ' and the dates' : ''}.`;
}

function take(capture: Capture, selection: Selection): void {
  (subjectOf(capture.url) === capture.url ? selection.versions : selection.renderings).set(capture.id, capture);
}

function takeCrawl(archive: Archive, folder: CrawlFolder, selection: Selection): void {
  selection.lossOf(folder).isWhole = true;
  for (const capture of archive.captures.allOfCrawl(folder.id)) take(capture, selection);
  for (const { url } of Frontier.of(archive, folder.id).inStates(['leftOut'])) selection.leftOut.add(url);
}

async function takeSeed(archive: Archive, target: { seed: string; crawl?: string }, selection: Selection, task: Task) {
  const { seed, crawl } = target;
  const named = crawl === undefined ? undefined : new CrawlFolder(archive, crawl);
  for (const folder of CrawlFolder.all(archive)) {
    const { seeds, patchOf } = folder.settings;
    const index = seeds.findIndex(({ url }) => url === seed);
    if (index < 0 || (named && folder.id !== named.id && patchOf !== named.id)) continue;
    if (seeds.length === 1) takeCrawl(archive, folder, selection);
    else await takePart(archive, folder, { url: seed, index }, selection, task);
  }
}

/** Takes one seed's part of a crawl that has others. */
async function takePart(
  archive: Archive,
  folder: CrawlFolder,
  seed: { url: string; index: number },
  selection: Selection,
  task: Task,
): Promise<void> {
  const { captures, holdings } = archive;
  selection.lossOf(folder).seed = seed;
  const all = captures.allOfCrawl(folder.id);
  const unheld: Capture[] = [];
  const hostsOfSeed = new Set([new URL(seed.url).host]);
  const hostsOfOthers = new Set(folder.settings.seeds.flatMap(({ url }) => (url === seed.url ? [] : hostOf(url))));
  for await (const capture of withProgress(all, withoutProgress(task))) {
    if (!capture.url.startsWith('http')) continue;
    const holders = holdings.holdersOf(capture);
    const others = holders.filter((holder) => holder.seed !== seed.url);
    const heir = others.find(({ role }) => role === 'page') ?? others[0];
    if (holders.length === 0) unheld.push(capture);
    else (heir ? hostsOfOthers : hostsOfSeed).add(hostOf(capture.url));
    if (others.length === holders.length) continue;
    if (!heir) take(capture, selection);
    else selection.shared.push({ capture, heir, seeds: others.map((holder) => holder.seed) });
    // What the heir only embeds is no page any more.
    if (heir && heir.role !== 'page') for (const one of renderingsAt(archive, capture)) take(one, selection);
  }
  // No seed holds a robots.txt. It goes if no other seed has anything from its host.
  for (const capture of unheld) {
    const host = hostOf(capture.url);
    if (hostsOfSeed.has(host) && !hostsOfOthers.has(host)) take(capture, selection);
  }
  const isGone = (url: string) => {
    const versions = captures.allInCrawl(folder.id, subjectOf(url));
    return versions.length > 0 && versions.every((version) => selection.takes(version));
  };
  for (const capture of all) if (!capture.url.startsWith('http') && isGone(capture.url)) take(capture, selection);
  for (const record of captures.metadata.ofCrawl(folder.id)) if (isGone(record.url)) selection.metadata.push(record);
  for (const { url } of Frontier.of(archive, folder.id).ofSeed(seed.index, ['leftOut'])) selection.leftOut.add(url);
}

function hostOf(url: string): string {
  return URL.parse(url)?.host ?? '';
}

async function takeAddress(archive: Archive, target: AddressTarget, selection: Selection, task: Task): Promise<void> {
  const { captures, cache } = archive;
  const { from = -Infinity, to = Infinity } = target;
  const isDated = target.from !== undefined || target.to !== undefined;
  const matches = addressMatcher(target);
  const text = target.url.startsWith(FILE_URN) ? target.url : siteOf(new URL(target.url));
  if (!isDated) selection.covers = matches;

  const derived: Capture[] = [];
  for (const capture of captures.mentioning(text)) {
    if (!matches(capture.url)) continue;
    if (subjectOf(capture.url) !== capture.url) derived.push(capture);
    else if (!(capture.time < from || capture.time > to)) take(capture, selection);
  }
  /** Tells whether an address goes from a crawl altogether. */
  const isGone = ({ crawl, url }: { crawl: string | null; url: string }) => {
    if (!isDated) return true;
    const versions = captures.allInCrawl(crawl, withoutFragment(subjectOf(url)));
    return versions.length > 0 && versions.every((version) => selection.takes(version));
  };
  for (const capture of derived.filter(isGone)) take(capture, selection);
  for (const record of captures.metadata.mentioning(text))
    if (matches(record.url) && isGone(record)) selection.metadata.push(record);

  const folders = new Map(CrawlFolder.all(archive).map((folder) => [folder.id, folder]));
  const lossIn = (crawl: string | null) => {
    const folder = folders.get(crawl ?? '');
    return folder && selection.lossOf(folder);
  };
  for (const crawl of new Set([...selection.captures, ...selection.metadata].map((one) => one.crawl))) lossIn(crawl);
  for (const entry of cache.table(FrontierEraser).mentioning(text)) {
    if (!matches(entry.url) || !isGone(entry)) continue;
    lossIn(entry.crawl)?.entries.add(entry.id);
    if (entry.state === 'leftOut') selection.leftOut.add(entry.url);
  }
  await takeRenderingsThatShow(archive, selection, task);
  for (const part of selection.versions.values()) takeSnapshotsThatBorrow(archive, part, selection);
}

function renderingsAt({ captures }: Archive, { crawl, url }: Pick<Capture, 'crawl' | 'url'>): Capture[] {
  return RENDERINGS.flatMap((kind) => captures.inCrawl(crawl, `urn:${kind}:${url}`));
}

/** A crawl may keep another version of the address, and then keeps the renderings that name that one. */
async function takeRenderings(archive: Archive, version: Capture, selection: Selection): Promise<void> {
  const kept = archive.captures.allInCrawl(version.crawl, version.url).filter((one) => !selection.takes(one));
  for (const rendering of renderingsAt(archive, version)) {
    const path = join(archive.paths.warcs, rendering.warc);
    const owner =
      kept.length > 0 &&
      (await withRecord(path, rendering.offset, async (one) => one.fields.get('warc-concurrent-to')));
    if (!kept.some(({ recordId }) => recordId === owner)) take(rendering, selection);
  }
}

/** A snapshot is taken of a replay, which has from a patch or another crawl what the page's own crawl lacks. */
function takeSnapshotsThatBorrow({ captures, holdings }: Archive, part: Capture, selection: Selection): void {
  const hasOwn = ({ crawl }: Capture) =>
    captures.allInCrawl(crawl, part.url).some((own) => own.status === 200 && !own.truncated && !selection.takes(own));
  for (const { role, via } of holdings.holdersOf(part)) {
    if (!via || role === 'page') continue;
    const snapshots = ['snapshot', 'snapshot-text'].flatMap((kind) =>
      captures.at(`urn:${kind}:${withoutFragment(via)}`),
    );
    for (const snapshot of snapshots) if (snapshot.time >= part.time && !hasOwn(snapshot)) take(snapshot, selection);
  }
}

/** A page's thumbnail shows its pictures, and its rendered text also holds what its frames and scripts loaded. */
async function takeRenderingsThatShow(archive: Archive, selection: Selection, task: Task): Promise<void> {
  const { captures, holdings, pages } = archive;
  const takeOn = (page: Pick<Capture, 'crawl' | 'url'>, part: Capture) => {
    const isPicture = /^(?:image|video)\//.test(part.mime ?? '');
    for (const rendering of renderingsAt(archive, page))
      if (!isPicture || isPictureOfPage(rendering)) take(rendering, selection);
  };
  const loadersOf = (part: Capture) =>
    holdings
      .holdersOf(part)
      .flatMap(({ role, via }) => (via && role !== 'page' ? captures.withRoutes(part.crawl, via) : []));

  /** Each crawl has the addresses through which a page comes to show an erased part. */
  const ways = new Map<string, Map<string, Capture>>();
  for (const part of selection.versions.values()) {
    let level = [part];
    for (let step = 0; step < MAX_STEPS_TO_PAGE && level.length > 0; step++) {
      const embedded = level.filter((one) => holdings.holdersOf(one).some(({ role }) => role !== 'page'));
      for (const { crawl, url } of embedded) if (crawl) ways.set(crawl, (ways.get(crawl) ?? new Map()).set(url, part));
      level = [...new Map(embedded.flatMap(loadersOf).map((loader) => [loader.id, loader])).values()];
      for (const loader of level) takeOn(loader, part);
    }
  }
  // The holdings name only the first page that loaded a part, so the others are read for theirs.
  for (const [crawl, parts] of ways) {
    for await (const { capture: id } of withProgress(pages.ofCrawl(crawl), withoutProgress(task))) {
      const page = captures.byId(id) as Capture;
      if (selection.takes(page) || renderingsAt(archive, page).length === 0) continue;
      for (const { url } of await partsOf(archive, page)) {
        const part = parts.get(url);
        if (part) takeOn(page, part);
      }
    }
  }
}
