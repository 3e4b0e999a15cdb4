import { once } from 'node:events';
import type { PauseReason } from '../../shared/api/crawls.ts';

/** Tracks the reasons for which a running crawl sends no requests. */
export class Pauses {
  private readonly reasons = new Set<PauseReason>();
  private readonly changes = new EventTarget();
  private nextEnd: Promise<unknown> | undefined;

  constructor(private readonly signal: AbortSignal) {}

  get reason(): PauseReason | null {
    const [first = null] = this.reasons;
    return first;
  }

  begin(reason: PauseReason): void {
    this.reasons.add(reason);
  }

  end(reason: PauseReason): void {
    this.reasons.delete(reason);
    this.changes.dispatchEvent(new Event('end'));
  }

  async over(): Promise<void> {
    while (this.reasons.size > 0) {
      this.nextEnd ??= once(this.changes, 'end', { signal: this.signal }).finally(() => (this.nextEnd = undefined));
      await this.nextEnd;
    }
  }
}
