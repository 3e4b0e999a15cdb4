import type { Archive } from '../../archive/archive.ts';
import { CrawlFolder } from '../../crawl/folder/crawl-folder.ts';
import { VERSION } from '../../installation.ts';
import type { NewRecord } from '../../warc/record.ts';
import { WarcWriter } from '../../warc/writer.ts';

/** If an import names more crawls than this, the rest share the last folder. */
const MAX_CRAWLS = 1000;

/** Keeps the crawl folders of one import, one for each crawl or collection that its warcinfo records name. */
export class ImportedCrawls {
  /** Names the crawl or collection of the file that is being read. */
  partOf = '';
  /** Maps IDs to the folders that this import adds to or completes. */
  readonly folders = new Map<string, CrawlFolder>();
  private readonly byName = new Map<string, CrawlFolder>();
  private readonly unfinished = new Map<string, CrawlFolder>();
  /** These folders were left by imports that stopped before their first capture. */
  private readonly empty: CrawlFolder[] = [];
  private current: { folder: CrawlFolder; writer: WarcWriter } | undefined;

  constructor(
    private readonly archive: Archive,
    private readonly files: string[],
  ) {
    for (const folder of earlierImports(archive)) {
      if (folder.readProgress().state === 'finished') continue;
      if (archive.captures.hasAnyIn(folder.id)) this.unfinished.set(folder.id, folder);
      else this.empty.push(folder);
    }
  }

  /** Resumes the import that brought a known record, if that import was interrupted. */
  resumeIfUnfinished(crawl: string | null): void {
    const folder = this.unfinished.get(crawl ?? '');
    if (!folder) return;
    this.folders.set(folder.id, folder);
    if (!this.byName.has(this.partOf)) this.byName.set(this.partOf, folder);
  }

  async write(records: NewRecord[], folder = this.folderFor(this.partOf)): Promise<void> {
    if (this.current?.folder !== folder) {
      await this.close();
      const writer = new WarcWriter({
        folder: this.archive.paths.warcs,
        prefix: `stillweb-${folder.id}`,
        warcinfo: { software: `Stillweb ${VERSION}`, isPartOf: folder.id, description: 'Imported records' },
        onWritten: (written) => this.archive.indexer.add(written),
      });
      this.current = { folder, writer };
    }
    await this.current.writer.write(records);
  }

  async close(): Promise<void> {
    await this.current?.writer.close();
    this.current = undefined;
  }

  private folderFor(partOf: string): CrawlFolder {
    const known = this.byName.get(partOf) ?? (this.byName.size < MAX_CRAWLS ? undefined : this.current?.folder);
    if (known) return known;
    const source = { files: this.files, partOf, waiting: 0 };
    const folder = this.empty.pop() ?? CrawlFolder.create(this.archive, [], 'import', source);
    folder.settings.source = source;
    this.byName.set(partOf, folder);
    this.folders.set(folder.id, folder);
    return folder;
  }
}

export function earlierImports(archive: Archive): CrawlFolder[] {
  return CrawlFolder.all(archive).filter(({ settings }) => settings.source);
}
