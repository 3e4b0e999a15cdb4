import robotsParser from 'robots-parser';

/** RFC 9309 asks that at least 500 KiB be read. */
export const MAX_ROBOTS_BYTES = 600_000;
const AGENT = 'Stillweb';

export interface Robots {
  allows(url: string): boolean;
  crawlDelayMs: number;
  sitemaps: string[];
}

export function parseRobots(origin: string, content: Uint8Array = new Uint8Array()): Robots {
  const rules = robotsParser(`${origin}/robots.txt`, new TextDecoder().decode(content));
  const delay = rules.getCrawlDelay(AGENT) ?? 0;
  return {
    allows: (url) => content.length === 0 || rules.isAllowed(url, AGENT) !== false,
    crawlDelayMs: Number.isFinite(delay) ? Math.min(Math.max(0, delay), 86_400) * 1000 : 0,
    sitemaps: rules.getSitemaps(),
  };
}
