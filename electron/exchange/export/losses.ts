// Decides what an export does about lost records: it is refused until their loss is accepted, and then names it.
import { Problem } from '../../../shared/problem.ts';
import { formatCount } from '../../../shared/quantities.ts';
import type { Archive } from '../../archive/archive.ts';
import type { Capture } from '../../archive/capture.ts';
import type { RecordPlace, WarcFault } from '../../archive/warc-damage.ts';
import { describeWarcFaults, isAccepted, LOSS_REMEDY } from '../../crawl/damage/losses.ts';

function covers({ warc, range }: WarcFault, place: RecordPlace): boolean {
  // A stand-in's offset is unknown, so it may lie in any damaged stretch of its file.
  return warc === place.warc && (!range || place.offset < 0 || (range[0] <= place.offset && place.offset < range[1]));
}

/** Gathers the lost records that one export needs. */
export class Losses {
  /** This counts the chosen captures that cannot leave. */
  captures = 0;
  private readonly needed: RecordPlace[] = [];

  constructor(private readonly archive: Archive) {
    archive.damage.survey();
  }

  /** Tells whether a capture can be copied. In a faulty file, its records are read to find that out. */
  async canCopy(capture: Capture): Promise<boolean> {
    const { captures, damage } = this.archive;
    if (damage.isEmpty) return true;
    if (!(await this.has(capture))) return false;
    // A capture can leave without these.
    const { warc, requestOffset } = capture;
    const request = requestOffset === null ? [] : [{ warc, offset: requestOffset }];
    for (const place of [{ warc, offset: 0 }, ...request, ...captures.metadata.of(capture)]) await this.has(place);
    if (capture.type !== 'revisit') return true;
    // Finding the first original damaged brings out a later copy.
    const first = captures.originalOf(capture);
    if (!first || (await this.isSound(first))) return true;
    return this.has(captures.originalOf(capture) ?? first);
  }

  /**
   * Throws if the export needs a record whose loss has not been accepted, and otherwise returns notes on what it
   * lacks. Where nothing tells what a fault has taken, any export that `takesCrawl` needs it.
   */
  conclude(takesCrawl: (crawl: string | null) => boolean): string[] {
    const { archive } = this;
    const isUnaccounted = (fault: WarcFault) =>
      !archive.damage.index.capturesIn(fault.warc).some((capture) => covers(fault, capture));
    const faults = archive.damage.faults().filter((fault) => {
      return this.needed.some((place) => covers(fault, place)) || (takesCrawl(fault.crawl) && isUnaccounted(fault));
    });
    const standing = describeWarcFaults(faults.filter((fault) => !isAccepted(archive, fault)));
    if (standing.length > 0)
      throw new Problem(`This export would be incomplete: ${standing.join('; ')}. ${LOSS_REMEDY}`);
    if (faults.length === 0) return [];
    const lacking = this.captures > 0 ? formatCount(this.captures, 'capture') : 'some records';
    return [`Left out as lost: ${lacking}, since ${describeWarcFaults(faults).join('; ')}.`];
  }

  private async isSound(place: RecordPlace): Promise<boolean> {
    const { damage, records } = this.archive;
    return !damage.isLost(place) && (!damage.isFaulty(place.warc) || (await records.isSound(place)));
  }

  private async has({ warc, offset }: RecordPlace): Promise<boolean> {
    if (await this.isSound({ warc, offset })) return true;
    this.needed.push({ warc, offset });
    return false;
  }
}
