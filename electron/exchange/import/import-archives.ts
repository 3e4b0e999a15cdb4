// Imports WARC, ARC and WACZ files. docs/reference/exchange.md says what becomes of them.
import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import pLimit, { type LimitFunction } from 'p-limit';
import { describeFinding, type Finding, type ImportSummary } from '../../../shared/api/imports.ts';
import { Problem } from '../../../shared/problem.ts';
import type { Archive } from '../../archive/archive.ts';
import { asDiskProblem } from '../../archive/disk-problem.ts';
import { stepOf, type Task, UNWATCHED } from '../../task.ts';
import type { NewRecord } from '../../warc/record.ts';
import { writeCrawlFiles } from './crawl-files.ts';
import { earlierImports, ImportedCrawls } from './imported-crawls.ts';
import { RecordImporter } from './record-importer.ts';
import { importPageList } from './page-list.ts';
import { findPages } from './pages.ts';
import { isArchiveFile } from '../../warc/lenient/reader.ts';
import { allowanceFor, Bomb, type Source } from '../../warc/lenient/source.ts';
import { entriesOf } from './wacz.ts';
import { saveImportedHoldings } from '../../crawl/holdings/restore.ts';

const MAX_NESTING = 3;
const MAX_FINDINGS = 1000;
const MAX_CRAWL_FINDINGS = 20;
/** Reading takes this share of the progress bar, and finding the pages takes the rest. */
const READING_SHARE = 0.7;

const queues = new WeakMap<Archive, LimitFunction>();

/** Imports run one at a time, or each would mistake the other for an interrupted import. */
export function importArchives(archive: Archive, paths: string[], task: Task = UNWATCHED): Promise<ImportSummary> {
  const queue = queues.get(archive) ?? pLimit(1);
  queues.set(archive, queue);
  return queue(() => new Import(archive, paths, task).run()).catch((error: unknown) => {
    throw asDiskProblem(error, archive.path);
  });
}

class Import {
  private readonly summary: ImportSummary = {
    files: 0,
    captures: 0,
    known: 0,
    pages: 0,
    waiting: 0,
    objects: 0,
    warnings: 0,
    errors: 0,
    findings: [],
  };
  private readonly crawls: ImportedCrawls;
  private readonly importer: RecordImporter;
  private readonly startedAt = Date.now();

  constructor(
    private readonly archive: Archive,
    private readonly paths: string[],
    private readonly task: Task,
  ) {
    const names = paths.map((path) => basename(path));
    this.crawls = new ImportedCrawls(archive, names);
    this.importer = new RecordImporter(archive, this.crawls);
  }

  async run(): Promise<ImportSummary> {
    try {
      await this.readAll();
      await this.finish();
    } finally {
      await this.crawls.close();
    }
    const { captures, known, objects } = this.importer.counts;
    return { ...this.summary, captures, known, objects };
  }

  private async readAll(): Promise<void> {
    const sizes = await Promise.all(this.paths.map(async (path) => (await stat(path)).size));
    const total = sizes.reduce((sum, size) => sum + size, 1);
    let done = 0;
    for (const [at, path] of this.paths.entries()) {
      const size = sizes[at] ?? 0;
      const source = this.sourceFor(basename(path), {
        unpacked: allowanceFor(size),
        advance: (share) => this.task.report((READING_SHARE * (done + share * size)) / total, 1),
      });
      await this.readFile(path, source);
      done += size;
    }
  }

  private async readFile(path: string, source: Source): Promise<void> {
    const { summary, importer } = this;
    const before = { records: importer.counts.records, errors: summary.errors };
    try {
      if (await isArchiveFile(path)) await importer.read(path, source);
      else await this.readWacz(path, source, 1);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      source.lose(null, error.message);
    }
    if (importer.counts.records > before.records) summary.files++;
    else if (summary.errors === before.errors)
      source.lose(null, 'It holds no record. Check that it is the right file.');
  }

  private async readWacz(wacz: string, whole: Source, level: number): Promise<void> {
    if (level > MAX_NESTING) throw new Problem(`It holds WACZ files more than ${MAX_NESTING} deep. Unpack it first.`);
    const sourceFor = (name: string, from: number, to: number) =>
      this.sourceFor(`${whole.name}/${name.slice(-200)}`, {
        ...whole,
        advance: (share) => whole.advance(from + share * (to - from)),
      });
    try {
      for await (const { kind, path, source } of entriesOf(wacz, whole, sourceFor)) {
        if (kind === 'records') await this.importer.read(path, source);
        else if (kind === 'wacz') await this.readWacz(path, source, level + 1);
        else await importPageList(this.archive, this.crawls, path, source);
      }
    } catch (error) {
      if (level === 1 || error instanceof Bomb || !(error instanceof Problem)) throw error;
      whole.lose(null, error.message);
    }
  }

  private sourceFor(name: string, { advance, unpacked }: Pick<Source, 'advance' | 'unpacked'>): Source {
    const note = (kind: Finding['kind']) => (offset: number | null, message: string) => {
      const count = ++this.summary[kind === 'error' ? 'errors' : 'warnings'];
      if (count <= MAX_FINDINGS) this.summary.findings.push({ kind, file: name, offset, message });
    };
    const { signal } = this.task;
    return {
      name,
      scratch: this.archive.paths.downloads,
      signal,
      advance,
      unpacked,
      warn: note('warning'),
      lose: note('error'),
    };
  }

  /** Finds the pages of the new crawls, and of earlier imports whose missing originals have now arrived. */
  private async finish(): Promise<void> {
    const { archive, crawls, summary, task } = this;
    const unblocked = earlierImports(archive).filter((folder) => {
      const waited = folder.settings.source?.waiting ?? 0;
      return !crawls.folders.has(folder.id) && waited > 0 && archive.captures.waitingIn(folder.id) < waited;
    });
    const folders = [...crawls.folders.values(), ...unblocked];
    const errors = summary.findings.filter(({ kind }) => kind === 'error').slice(0, MAX_CRAWL_FINDINGS);
    for (const [at, folder] of folders.entries()) {
      const isOwn = crawls.folders.has(folder.id);
      const step = stepOf(stepOf(task, READING_SHARE, 1), at / folders.length, (at + 1) / folders.length);
      const write = async (records: NewRecord[]) => {
        await crawls.write(records, folder);
        summary.pages += records.length;
      };
      const addresses = await findPages(archive, folder.id, write, step);
      await crawls.close();
      await writeCrawlFiles(archive, folder, addresses, isOwn ? errors.map(describeFinding) : []);
      await saveImportedHoldings(archive, folder, step);
      const waiting = archive.captures.waitingIn(folder.id);
      if (folder.settings.source) folder.settings.source.waiting = waiting;
      folder.saveSettings();
      const elapsedMs = folder.readProgress().elapsedMs + Date.now() - this.startedAt;
      folder.writeProgress({ state: 'finished', elapsedMs, error: null });
      if (isOwn) summary.waiting += waiting;
    }
  }
}
