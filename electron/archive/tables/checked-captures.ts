import type { Database } from '../cache/database.ts';
import type { Capture } from '../capture.ts';
import type { WarcDamage } from '../warc-damage.ts';
import { CaptureIndex } from './capture-index.ts';

/** The URL index, with what is known of damaged and missing records. */
export class CheckedCaptures extends CaptureIndex {
  constructor(
    private readonly database: Database,
    dependencies: ConstructorParameters<typeof CaptureIndex>[1],
    readonly damage: WarcDamage,
  ) {
    super(database, dependencies);
  }

  /** If the original is lost, any sound response with the same payload serves as well. */
  override originalOf(revisit: Capture): Capture | undefined {
    const original = super.originalOf(revisit);
    if (!original || !this.damage.isLost(original)) return original;
    return this.soundResponses(original)[0] ?? original;
  }

  /** Returns another response that can be shown for a lost capture, since it has the same status and payload. */
  soundCopyOf(lost: Capture): Capture | undefined {
    return this.soundResponses(lost).find(({ id, status, requestKey, restricted }) => {
      return (
        id !== lost.id && status === lost.status && requestKey === lost.requestKey && restricted <= lost.restricted
      );
    });
  }

  /** Returns the lost record that keeps a capture from being shown: its own, or its original's. */
  lossOf(capture: Capture): Capture | undefined {
    if (this.damage.isEmpty) return undefined;
    if (this.damage.isLost(capture)) return this.soundCopyOf(capture) ? undefined : capture;
    const original = capture.type === 'revisit' ? this.originalOf(capture) : undefined;
    return original && this.damage.isLost(original) ? original : undefined;
  }

  /** Reads the table through first, so that a damaged cache is found before the first capture is handed out. */
  override onTheWeb(): Iterable<Capture> {
    this.database.get('SELECT count(withdrawn) FROM captures NOT INDEXED');
    return super.onTheWeb();
  }

  /** Returns the latest time that this archive's own crawls have recorded. */
  get latestOwnTime(): number {
    const sql = 'SELECT max(time) AS time FROM captures NOT INDEXED WHERE nearKey NOT NULL AND stated IS NULL';
    return this.database.get<{ time: number | null }>(sql)?.time ?? 0;
  }

  private soundResponses({ url, digest }: Capture): Capture[] {
    return this.originals(url, digest).filter((response) => !this.damage.isLost(response));
  }
}
