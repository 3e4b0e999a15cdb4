/** A capture is one response, revisit or resource record. A revisit has the size of the payload that it stands for. */
export interface Capture {
  id: number;
  url: string;
  requestKey: string;
  variant: string;
  type: string;
  time: number;
  status: number | null;
  mime: string | null;
  size: number;
  digest: string | null;
  truncated: string | null;
  ip: string | null;
  crawl: string | null;
  warc: string;
  offset: number;
  recordId: string;
  /** This is 1 for what was captured while signed in. */
  restricted: number;
  referrer: string | null;
  /** The request record lies at this offset of the same file. */
  requestOffset: number | null;
  /** An imported capture keeps, as JSON, the `url`, `status` and `mime` that its own record gives. */
  stated: string | null;
  /** An imported revisit names the capture with its payload: 0 while that is missing, its own ID if it needs none. */
  original: number | null;
  /** This is 1 while every seed that holds the capture has withdrawn it. */
  withdrawn: number;
}

/** A rendering is what a browser saw of a page, at capture or in a person's snapshot. It is stored as `urn:KIND:URL`. */
export const RENDERINGS = ['thumbnail', 'text', 'snapshot', 'snapshot-text'] as const;
const RENDERING_URN = new RegExp(`^urn:(?:${RENDERINGS.join('|')}):`);

export function isRendering({ url }: Pick<Capture, 'url'>): boolean {
  return RENDERING_URN.test(url);
}

/** Returns the type of the record that holds the payload of a revisit at this address. */
export function fullTypeOf(revisit: Pick<Capture, 'url'>): 'resource' | 'response' {
  return isRendering(revisit) ? 'resource' : 'response';
}

export function isPictureOfPage({ url }: Pick<Capture, 'url'>): boolean {
  return /^urn:(?:thumbnail|snapshot):/.test(url);
}

export function isSnapshot({ url }: Pick<Capture, 'url'>): boolean {
  return url.startsWith('urn:snapshot');
}

/** Returns the page's address for a rendering, and the capture's own otherwise. */
export function pageUrlOf({ url }: Pick<Capture, 'url'>): string {
  return url.replace(RENDERING_URN, '');
}

/** Returns the time with which a crawl's ID begins, or 0 if it begins with none. */
export function timeOfCrawlId(id: string | null): number {
  const digits = /^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)(\d{3})-.*/;
  return (id && digits.test(id) && Date.parse(id.replace(digits, '$1-$2-$3T$4:$5:$6.$7Z'))) || 0;
}

/**
 * Returns the time by which captures are put in order. A crawl's ID is later than all that was captured before it,
 * whatever the clock says. So this differs from `time` only after a wrong clock. Imports keep their own times.
 */
export function sequenceTime({ time, crawl, stated }: Pick<Capture, 'time' | 'crawl' | 'stated'>): number {
  return stated ? time : Math.max(time, timeOfCrawlId(crawl));
}
