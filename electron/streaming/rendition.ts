// A stream is offered in many renditions. One is captured, and players are shown only that one.

export interface Rendition {
  height: number;
  bandwidth: number;
}

const GOOD_HEIGHT = 1080;

/** Chooses the best rendition up to Full HD, or the smallest if all are larger. */
export function chooseRendition<Offer extends Rendition>(offers: Offer[]): Offer | undefined {
  const byQuality = offers.toSorted((one, other) => one.height - other.height || one.bandwidth - other.bandwidth);
  return byQuality.findLast(({ height }) => height <= GOOD_HEIGHT) ?? byQuality[0];
}
