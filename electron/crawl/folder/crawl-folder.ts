import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { type CrawlKind, crawlKind, crawlState } from '../../../shared/api/crawls.ts';
import { type Seed, seed } from '../../../shared/api/seeds.ts';
import { Problem } from '../../../shared/problem.ts';
import type { Archive } from '../../archive/archive.ts';
import { timeOfCrawlId } from '../../archive/capture.ts';
import { readJsonFile, writeJsonFile } from '../../archive/json-file.ts';
import { listWarcs } from '../../archive/warc-files.ts';
import { VERSION } from '../../installation.ts';

const settings = z.object({
  startedAt: z.iso.datetime(),
  software: z.string(),
  kind: crawlKind,
  /** This is true if the user has chosen to keep a test crawl. */
  isKept: z.boolean().optional(),
  /** A patch names here the crawl that it mends. */
  patchOf: z.string().optional(),
  /** A patch has this if a person made it by browsing. */
  isByHand: z.boolean().optional(),
  seeds: z.array(seed),
  /** An import notes its files, the crawl that their warcinfo names, and how many revisits lack an original. */
  source: z.object({ files: z.array(z.string()), partOf: z.string(), waiting: z.int() }).optional(),
});

/** A sync client's copy of a folder has a space or a dot in its name, and is no crawl. */
const CRAWL_ID = /^[\w-]+$/;
const kindOnly = settings.pick({ kind: true });

/** A run saves its time this often, so that a kill loses little of it. */
export const SAVE_TIME_MS = 5000;

const progress = z.object({ state: crawlState, elapsedMs: z.number(), error: z.string().nullable() });
/** The file also has the size of each WARC, so that the loss of one is noticed. */
const stateFile = progress.extend({ warcs: z.record(z.string(), z.int()) });
export type Progress = z.infer<typeof progress>;

/** Reads and writes `crawls/ID/`, which holds the settings as they ran and how far the crawl got. */
export class CrawlFolder {
  readonly path: string;
  readonly settings: z.infer<typeof settings>;

  constructor(
    private readonly archive: Archive,
    readonly id: string,
  ) {
    this.path = join(archive.paths.crawls, id);
    const found = CRAWL_ID.test(id) ? readJsonFile(join(this.path, 'settings.json'), settings) : undefined;
    if (!found) throw new Problem(`This archive has no capture ${id}.`);
    this.settings = found;
  }

  static create(
    archive: Archive,
    seeds: Seed[],
    kind: CrawlKind,
    source?: CrawlFolder['settings']['source'],
  ): CrawlFolder {
    const startedAt = new Date().toISOString();
    // IDs give the order of crawls, so one is later than all before it even if the clock is or was wrong.
    const earlier = CrawlFolder.ids(archive).reduce((latest, id) => Math.max(latest, timeOfCrawlId(id)), 0);
    const place = new Date(Math.max(Date.parse(startedAt), earlier + 1, archive.captures.latestOwnTime + 1));
    // The suffix is for people who look at the folder. Code reads the kind from the settings.
    const suffix = kind === 'test' ? '-test' : '';
    const id = `${place.toISOString().replace(/\D/g, '')}-${randomBytes(3).toString('hex')}${suffix}`;
    mkdirSync(join(archive.paths.crawls, id));
    writeJsonFile(join(archive.paths.crawls, id, 'settings.json'), {
      startedAt,
      software: `Stillweb ${VERSION}`,
      kind,
      seeds,
      source,
    });
    return new CrawlFolder(archive, id);
  }

  /** Returns the IDs of all crawls, the latest first. */
  static ids(archive: Archive): string[] {
    const isCrawl = (id: string) => CRAWL_ID.test(id) && existsSync(join(archive.paths.crawls, id, 'settings.json'));
    return readdirSync(archive.paths.crawls).filter(isCrawl).sort().reverse();
  }

  /** Returns the folders of all crawls, the latest first. */
  static all(archive: Archive): CrawlFolder[] {
    return CrawlFolder.ids(archive).map((id) => new CrawlFolder(archive, id));
  }

  static patchesOf(archive: Archive, id: string): CrawlFolder[] {
    return CrawlFolder.all(archive).filter(({ settings }) => settings.patchOf === id);
  }

  /** Tells whether a crawl is a test, or its settings are too damaged to say. WARCs without a folder are none. */
  static mayBeTest(archive: Archive, id: string): boolean {
    try {
      return readJsonFile(join(archive.paths.crawls, id, 'settings.json'), kindOnly)?.kind === 'test';
    } catch {
      return true;
    }
  }

  get isByHand(): boolean {
    return this.settings.kind === 'byHand' || this.settings.isByHand === true;
  }

  /** Throws if one of the addresses is no seed of this crawl. */
  checkSeeds(urls: string[]): void {
    const known = new Set(this.settings.seeds.map(({ url }) => url));
    const unknown = urls.find((url) => !known.has(url));
    if (unknown !== undefined) throw new Problem(`${unknown} is not a seed of this capture. Name one of its own.`);
  }

  /** Writes `settings` after they have been changed. */
  saveSettings(): void {
    writeJsonFile(join(this.path, 'settings.json'), this.settings);
  }

  /** Returns the progress that the last run saved. A run that never saved its end was interrupted. */
  readProgress(): Progress {
    const found = readJsonFile(join(this.path, 'state.json'), progress);
    if (found && found.state !== 'running') return found;
    return {
      error: found?.error ?? null,
      elapsedMs: found ? found.elapsedMs + this.unsavedMs() : 0,
      state: 'interrupted',
    };
  }

  /** The log went on after the time was last saved, for as long as the killed run did. */
  private unsavedMs(): number {
    const changedAt = (name: string) => statSync(join(this.path, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    return Math.round(Math.min(SAVE_TIME_MS, Math.max(0, changedAt('crawl.log') - changedAt('state.json'))));
  }

  writeProgress(now: Progress): void {
    const closed = listWarcs(this.archive.paths.warcs).filter(({ name, isOpen }) => name.includes(this.id) && !isOpen);
    const warcs = { ...Object.fromEntries(closed.map(({ name, size }) => [name, size])), ...this.warcSizes() };
    writeJsonFile(join(this.path, 'state.json'), { ...now, warcs });
  }

  /** Notes a WARC that was added outside a run, so that its loss would be noticed too. */
  noteWarcs(): void {
    const saved = readJsonFile(join(this.path, 'state.json'), progress);
    if (saved) this.writeProgress(saved);
  }

  warcSizes(): Record<string, number> {
    return readJsonFile(join(this.path, 'state.json'), stateFile)?.warcs ?? {};
  }
}

/** Tells whether the latest crawl of an archive that is not open was cut off. */
export function wasInterrupted(archive: string): boolean {
  try {
    // Windows leaves files of its own, whose names come after any crawl's.
    const latest =
      readdirSync(join(archive, 'crawls'))
        .sort()
        .findLast((name) => /^\d/.test(name)) ?? '';
    const state = readJsonFile(join(archive, 'crawls', latest, 'state.json'), progress)?.state;
    return state === 'running' || state === 'interrupted';
  } catch {
    // Opening the archive will say what is wrong with it.
    return false;
  }
}
