// Stages the successors of a crawl's own files: its settings, state, frontier, log, holdings and checks.
import { appendFileSync, existsSync, mkdirSync, readdirSync, renameSync, rmdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { withoutFragment } from '../../shared/url/address.ts';
import type { Archive } from '../archive/archive.ts';
import type { Capture } from '../archive/capture.ts';
import { readJsonFile, writeJsonFile } from '../archive/json-file.ts';
import { readLines } from '../archive/line-file.ts';
import type { StagedSwap } from '../archive/staged-swap.ts';
import { FRONTIER_FILE, saveFrontier } from '../crawl/folder/frontier-file.ts';
import { parseLogLine } from '../crawl/folder/log-line.ts';
import { Frontier } from '../crawl/tables/frontier.ts';
import { ERASED } from '../crawl/tables/frontier-eraser.ts';
import { visitFilesOf } from '../crawl/visits/visit-file.ts';
import { type Task, withProgress } from '../task.ts';
import type { CrawlLoss, Selection } from './selection.ts';
import type { Successor } from './successor.ts';

const LINES_PER_WRITE = 1000;
const stateFile = z.looseObject({ warcs: z.record(z.string(), z.int()).optional() });

/** This returns a line's successor, or undefined to drop the line. */
type LineEdit = (text: string) => string | undefined;

export class CrawlFiles {
  constructor(
    private readonly archive: Archive,
    private readonly selection: Selection,
    private readonly swap: StagedSwap,
    private readonly task: Task,
  ) {}

  /** Has a crawl's state.json name the successors of its WARCs. */
  stageState(crawl: string, successors: Successor[]): void {
    const path = join(this.archive.paths.crawls, crawl, 'state.json');
    const state = readJsonFile(path, stateFile);
    if (!state?.warcs) return;
    const sizes = Object.entries(state.warcs).map(([warc, size]) => {
      const successor = successors.find(({ replaces }) => replaces === warc);
      return successor ? [successor.name, successor.size] : [warc, size];
    });
    writeJsonFile(this.swap.stage(path), { ...state, warcs: Object.fromEntries(sizes) });
  }

  async stage(loss: CrawlLoss): Promise<void> {
    const { swap } = this;
    const { folder, seed } = loss;
    const checks = join(this.archive.paths.checks, `${folder.id}.jsonl`);
    // A kept visit may name any address of its seed. Without it, the next capture only takes longer.
    for (const { url } of folder.settings.kind === 'full' ? folder.settings.seeds : [])
      for (const path of visitFilesOf(this.archive, url)) swap.remove(path);
    if (loss.isWhole) {
      swap.remove(checks);
      swap.remove(folder.path);
      return;
    }
    for (const name of readdirSync(folder.path)) if (name.endsWith('.new')) swap.remove(join(folder.path, name));
    if (seed) {
      const seeds = folder.settings.seeds.toSpliced(seed.index, 1);
      writeJsonFile(swap.stage(join(folder.path, 'settings.json')), { ...folder.settings, seeds });
    }
    const versions = [...this.selection.versions.values()].filter(({ crawl }) => crawl === folder.id);
    const recordIds = new Set(versions.map(({ recordId }) => recordId));
    const isOfVersion = (id: unknown) => typeof id === 'string' && recordIds.has(id);
    await this.stageFrontier(loss);
    await this.stageLines(join(folder.path, 'crawl.log'), this.logEdit(loss, versions));
    await this.stageLines(
      join(folder.path, 'holdings.jsonl'),
      withoutJsonLines((line) => isOfVersion(line.record) || (seed !== undefined && line.seed === seed.url)),
    );
    // The check of a page that stays may quote its rendered text, and so goes with that.
    const unrendered = new Set([...this.selection.renderings.values()].map(({ crawl, url }) => `${crawl} ${url}`));
    await this.stageLines(
      checks,
      withoutJsonLines((line) => isOfVersion(line.recordId) || unrendered.has(`${folder.id} urn:text:${line.url}`)),
    );
  }

  private logEdit({ folder, seed }: CrawlLoss, versions: Capture[]): LineEdit {
    const { covers, shared } = this.selection;
    const keyOf = ({ url, time }: { url: string; time: number }) => `${time} ${url}`;
    const gone = new Set(versions.map(keyOf));
    const heirs = new Map(
      shared.filter(({ capture }) => capture.crawl === folder.id).map(({ capture, heir }) => [keyOf(capture), heir]),
    );
    return (text) => {
      const line = parseLogLine(text);
      if (!line) return text;
      if (gone.has(keyOf(line)) || covers?.(line.url)) return undefined;
      if (line.source !== seed?.url) return text;
      // A response has one line, which names the seed that fetched it.
      const heir = heirs.get(keyOf(line));
      return heir && withColumns(text, { 5: heir.via ? withoutFragment(heir.via) : '-', 10: heir.seed });
    };
  }

  /** The cache's frontier is saved, as the file lags behind it after a kill. */
  private async stageFrontier({ folder, seed, entries }: CrawlLoss): Promise<void> {
    const frontier = Frontier.of(this.archive, folder.id);
    if (frontier.isEmpty || (!seed && entries.size === 0)) return;
    const renumbered = <Row extends { seed: number }>(rows: Row[]) =>
      rows
        .filter((row) => row.seed !== seed?.index)
        .map((row) => (seed && row.seed > seed.index ? { ...row, seed: row.seed - 1 } : row));
    const remains = {
      allLearned: () => renumbered(frontier.allLearned()),
      *batches() {
        for (const batch of frontier.batches())
          yield renumbered(batch).map((entry) => (entries.has(entry.id) ? { ...entry, ...ERASED } : entry));
      },
    };
    const draft = this.swap.stage(join(folder.path, FRONTIER_FILE));
    const scratch = `${draft}.frontier`;
    mkdirSync(scratch);
    await saveFrontier(remains, scratch);
    renameSync(join(scratch, FRONTIER_FILE), draft);
    rmdirSync(scratch);
  }

  private async stageLines(path: string, edit: LineEdit): Promise<void> {
    if (!existsSync(path)) return;
    const draft = this.swap.stage(path);
    const batch: string[] = [];
    writeFileSync(draft, '');
    for await (const { text } of withProgress(readLines(path), this.task)) {
      const line = edit(text);
      if (line !== undefined) batch.push(`${line}\n`);
      if (batch.length >= LINES_PER_WRITE) appendFileSync(draft, batch.splice(0).join(''));
    }
    appendFileSync(draft, batch.join(''), { flush: true });
  }
}

function withColumns(line: string, columns: Record<number, string>): string {
  let at = 0;
  return line.replace(/\S+/g, (column) => columns[at++] ?? column);
}

/** A damaged line may be about anything, so it is emptied. Its readers still take it for damaged. */
function withoutJsonLines(goes: (line: Record<string, string | undefined>) => boolean): LineEdit {
  return (text) => {
    try {
      return goes(JSON.parse(text)) ? undefined : text;
    } catch {
      return '{}';
    }
  };
}
