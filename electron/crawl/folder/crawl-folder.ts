import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { type CrawlKind, crawlKind, crawlState } from '../../../shared/api/crawls.ts';
import { type Seed, seed } from '../../../shared/api/seeds.ts';
import { Problem } from '../../../shared/problem.ts';
import type { Archive } from '../../archive/archive.ts';
import { readJsonFile, writeJsonFile } from '../../archive/json-file.ts';
import { listWarcs } from '../../archive/recovery.ts';
import { TEST_MARK } from '../../capture/recorder.ts';
import { VERSION } from '../../installation.ts';
import { Frontier } from '../tables/frontier.ts';

const settings = z.object({
  startedAt: z.iso.datetime(),
  software: z.string(),
  kind: crawlKind,
  /** Of a test capture: the user has chosen to keep it. */
  isKept: z.boolean().optional(),
  /** Of a patch: the capture that it mends. */
  patchOf: z.string().optional(),
  seeds: z.array(seed),
  /** Of an import: its files, the crawl that their warcinfo names, and how many revisits lack their original. */
  source: z.object({ files: z.array(z.string()), partOf: z.string(), waiting: z.int() }).optional(),
});

const progress = z.object({ state: crawlState, elapsedMs: z.number(), error: z.string().nullable() });
/** With the size of each WARC, so that one which goes missing later is missed. */
const stateFile = progress.extend({ warcs: z.record(z.string(), z.int()) });
export type Progress = z.infer<typeof progress>;

/** `crawls/ID/` of an archive: the settings as they ran, and how far the crawl got. */
export class CrawlFolder {
  readonly path: string;
  readonly settings: z.infer<typeof settings>;

  constructor(
    private readonly archive: Archive,
    readonly id: string,
  ) {
    this.path = join(archive.paths.crawls, id);
    const found = /^[\w-]+$/.test(id) ? readJsonFile(join(this.path, 'settings.json'), settings) : undefined;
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
    const id = `${startedAt.replace(/\D/g, '')}-${randomBytes(3).toString('hex')}${kind === 'test' ? TEST_MARK : ''}`;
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

  /** Latest first. */
  static ids(archive: Archive): string[] {
    const isCrawl = (id: string) => existsSync(join(archive.paths.crawls, id, 'settings.json'));
    return readdirSync(archive.paths.crawls).filter(isCrawl).sort().reverse();
  }

  /** Returns the folders of all crawls, the latest first. */
  static all(archive: Archive): CrawlFolder[] {
    return CrawlFolder.ids(archive).map((id) => new CrawlFolder(archive, id));
  }

  /** Writes `settings` after they have been changed. */
  saveSettings(): void {
    writeJsonFile(join(this.path, 'settings.json'), this.settings);
  }

  /** Deletes the crawl with its WARCs. The folder goes last, so a discard that is cut short can be made again. */
  discard(): void {
    const { paths, captures } = this.archive;
    rmSync(join(this.path, 'state.json'), { force: true });
    for (const name of readdirSync(paths.warcs).filter((file) => file.includes(this.id)))
      rmSync(join(paths.warcs, name));
    captures.forget(this.id);
    Frontier.of(this.archive, this.id).clear();
    rmSync(join(paths.checks, `${this.id}.jsonl`), { force: true });
    rmSync(this.path, { recursive: true });
  }

  /** As the last run left it. One that never said how it ended was interrupted. */
  readProgress(): Progress {
    const found = readJsonFile(join(this.path, 'state.json'), progress);
    return found && found.state !== 'running' ? found : { elapsedMs: 0, error: null, ...found, state: 'interrupted' };
  }

  writeProgress(now: Progress): void {
    const closed = listWarcs(this.archive.paths.warcs).filter(({ name, isOpen }) => name.includes(this.id) && !isOpen);
    const warcs = { ...Object.fromEntries(closed.map(({ name, size }) => [name, size])), ...this.warcSizes() };
    writeJsonFile(join(this.path, 'state.json'), { ...now, warcs });
  }

  warcSizes(): Record<string, number> {
    return readJsonFile(join(this.path, 'state.json'), stateFile)?.warcs ?? {};
  }
}

/** Whether the latest crawl of an archive that is not open was cut off. */
export function wasInterrupted(archive: string): boolean {
  try {
    // Windows leaves files of its own, whose names come after any crawl's.
    const latest =
      readdirSync(join(archive, 'crawls'))
        .sort()
        .findLast((name) => /^\d/.test(name)) ?? '';
    return /running|interrupted/.test(
      readJsonFile(join(archive, 'crawls', latest, 'state.json'), progress)?.state ?? '',
    );
  } catch {
    // Opening the archive will say what is wrong with it.
    return false;
  }
}
