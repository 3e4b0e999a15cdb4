import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { crawlState } from '../../shared/api/crawls.ts';
import { type Seed, seed } from '../../shared/api/seeds.ts';
import { Problem } from '../../shared/problem.ts';
import type { Archive } from '../archive/archive.ts';
import { readJsonFile, writeJsonFile } from '../archive/json-file.ts';
import { listWarcs } from '../archive/recovery.ts';
import { VERSION } from '../installation.ts';

const settings = z.object({
  startedAt: z.iso.datetime(),
  software: z.string(),
  /** The sample site is gone once its capture ends. */
  sample: z.boolean(),
  seeds: z.array(seed),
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

  static create(archive: Archive, seeds: Seed[], sample = false): CrawlFolder {
    const startedAt = new Date().toISOString();
    const id = `${startedAt.replace(/\D/g, '')}-${randomBytes(3).toString('hex')}`;
    mkdirSync(join(archive.paths.crawls, id));
    writeJsonFile(join(archive.paths.crawls, id, 'settings.json'), {
      startedAt,
      software: `Stillweb ${VERSION}`,
      sample,
      seeds,
    });
    return new CrawlFolder(archive, id);
  }

  /** Latest first. */
  static ids(archive: Archive): string[] {
    const isCrawl = (id: string) => existsSync(join(archive.paths.crawls, id, 'settings.json'));
    return readdirSync(archive.paths.crawls).filter(isCrawl).sort().reverse();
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
