import { z } from 'zod';
import type { SeedSettings } from '../../../shared/api/settings.ts';
import { Skipped } from './skipped.ts';

export const spending = z.object({ bytes: z.number().default(0), ms: z.number().default(0) });

/** Enforces a seed's limits on pages, bytes and time. */
export class Quota {
  /** Counts the pages under way, some of which may yet fail or redirect. */
  private reserved = 0;
  private readonly downloads = new Map<object, number>();
  private readonly waiting: (() => void)[] = [];

  constructor(
    private readonly settings: SeedSettings,
    private readonly spent: z.infer<typeof spending>,
    private readonly pagesDone: () => number,
  ) {}

  /** Waits until another page may start, or throws if none may. Call `releasePage` when it is done. */
  async reservePage(): Promise<void> {
    const { maxPages, parallelPages } = this.settings;
    const isFull = () => maxPages !== null && this.pagesDone() + this.reserved >= maxPages;
    while (this.reserved >= parallelPages || isFull()) {
      if (this.reserved === 0) throw new Skipped('overLimit', { code: 'quota', quota: 'pages', limit: maxPages ?? 0 });
      await new Promise<void>((resolve) => this.waiting.push(resolve));
    }
    this.reserved++;
  }

  releasePage(): void {
    this.reserved--;
    for (const wake of this.waiting.splice(0)) wake();
  }

  /** The parts of a page that is already taken are finished, so time stops only further pages. */
  admitTime(): void {
    const limit = (this.settings.maxSeconds ?? Infinity) * 1000;
    if (this.spent.ms >= limit) throw new Skipped('overLimit', { code: 'quota', quota: 'time', limit });
  }

  admitBytes(size: number): void {
    const limit = this.settings.maxBytes ?? Infinity;
    if (this.spent.bytes + size > limit) throw new Skipped('overLimit', { code: 'quota', quota: 'bytes', limit });
  }

  /** Downloads that are under way count with the size that they have declared or reached. */
  reserveBytes(download: object, size: number): void {
    this.downloads.set(download, size);
    try {
      this.admitBytes([...this.downloads.values()].reduce((sum, bytes) => sum + bytes));
    } catch (error) {
      this.releaseBytes(download);
      throw error;
    }
  }

  releaseBytes(download: object): void {
    this.downloads.delete(download);
  }

  spendBytes(size: number): void {
    this.spent.bytes += size;
  }

  spendTime(ms: number): void {
    this.spent.ms += ms;
  }
}
