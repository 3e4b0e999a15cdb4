import type { NewRecord } from '../../warc/record.ts';

const MAX_RECORDS = 200;
/** The limit is below what a block keeps in memory, so a file-backed block is written before it is discarded. */
const MAX_BYTES = 1_000_000;

/** Gathers small records, since each write is a transaction of the index. */
export class WriteBatch {
  private readonly records: NewRecord[] = [];
  private readonly urls = new Set<string>();
  private bytes = 0;

  constructor(private readonly write: (records: NewRecord[]) => Promise<void>) {}

  /** Returns true if a record of this address is waiting to be written. */
  holds(url: string): boolean {
    return this.urls.has(url);
  }

  async add(url: string, records: NewRecord[]): Promise<void> {
    this.urls.add(url);
    this.records.push(...records);
    for (const { block } of records) this.bytes += block.size;
    if (this.records.length >= MAX_RECORDS || this.bytes >= MAX_BYTES) await this.flush();
  }

  async flush(): Promise<void> {
    this.urls.clear();
    this.bytes = 0;
    if (this.records.length > 0) await this.write(this.records.splice(0));
  }
}
