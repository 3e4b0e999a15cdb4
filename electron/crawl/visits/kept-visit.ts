// Declares what is kept of a visit, so that a later capture can tell whether the page would run the same.
import { z } from 'zod';
import { ownIdentity } from '../../capture/network/identity.ts';
import type { Exchange } from '../../capture/recorder.ts';
import type { CrawlSeed } from '../frontier/crawl-seed.ts';
import { shortHashOf, signatureOf } from './request-result.ts';
import { markupFacts, shownFacts } from './shown-page.ts';

const keptRequest = z.object({
  url: z.string().regex(/^https?:\/\//),
  method: z.string().regex(/^[A-Z]+$/),
  fields: z.array(z.tuple([z.string().regex(/^[!-9;-~]+$/), z.string().regex(/^[^\r\n]*$/)])),
  /** The body is in base64. */
  body: z.string().optional(),
  hadCookies: z.boolean(),
  signature: z.string(),
  isCached: z.boolean(),
});
export type KeptRequest = z.infer<typeof keptRequest>;

const route = z.object({ url: z.string(), hops: z.int() });
export type Route = z.infer<typeof route>;

export const keptVisit = z.object({
  /** This crawl has the visit's text and picture. */
  crawl: z.string(),
  /** This is a hash of the page's response, the seed's settings and the browser. */
  basis: z.string(),
  textDigest: z.string().optional(),
  markup: markupFacts,
  shown: shownFacts,
  /** A request comes after those whose responses led to it. */
  requests: z.array(keptRequest),
  /** A page that has read its cookies has their hash. */
  cookies: z.string().optional(),
  /** A page that has read chance or the clock has the hash of its code, and how many samples must clear that code. */
  sampling: z.object({ code: z.string(), samples: z.int().min(1) }).optional(),
  /** The visit tried these routes, and passed over those. */
  routes: z.object({ tried: z.array(route), passed: z.array(route) }),
});
export type KeptVisit = z.infer<typeof keptVisit>;

/** The identity names the browser, its languages and the version of Stillweb. */
export function basisOf(seed: CrawlSeed, page: Exchange): string {
  return shortHashOf([
    page.capture.url,
    signatureOf(page),
    seed.settings,
    ownIdentity(),
    new Date().getTimezoneOffset(),
  ]);
}

/** Returns a test for the addresses that a script may have chosen. A browser asks for a site's icon once in a tab. */
export function composedTest({ references }: Pick<KeptVisit['markup'], 'references'>): (url: string) => boolean {
  const written = new Set(references.flatMap(({ url, kind }) => (kind === 'embed' || kind === 'frame' ? url : [])));
  return (url) => !written.has(url) && !url.endsWith('/favicon.ico');
}

/** Tells whether two visits of a page made the same requests, and showed the same text and links. */
export function isAlike(one: KeptVisit, other: KeptVisit): boolean {
  const [first, second] = [one, other].map(({ requests, textDigest, markup, shown }) => {
    const isComposed = composedTest(markup);
    const sent = requests
      .filter(({ url }) => isComposed(url))
      .map(({ method, url, body }) => `${method} ${url} ${body}`);
    const links = shown.views.flatMap(({ references }) => references.map(({ url }) => url));
    return shortHashOf([textDigest, shown.title, [...new Set(sent)].sort(), [...new Set(links)].sort()]);
  });
  return first === second;
}
