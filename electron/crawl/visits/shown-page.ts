// Turns a visit into what the crawl needs of it, which an earlier visit can give as well.
import { z } from 'zod';
import { asReason, reason } from '../../../shared/reasons.ts';
import { withoutFragment } from '../../../shared/url/address.ts';
import { signatureOf } from '../../archive/script-errors.ts';
import type { View } from '../../capture/browser/views.ts';
import type { Visit } from '../../capture/browser/visit.ts';
import type { Exchange } from '../../capture/recorder.ts';
import { extractHtml } from '../extract/html.ts';
import { copyContexts, LINK_CONTEXTS } from '../extract/link-context.ts';
import { mapTiles } from '../extract/map-tiles.ts';
import { type Extraction, REFERENCE_KINDS, type Reference, resolveUrl } from '../extract/reference.ts';
import { logInMarkupOf } from '../fetch/log-in-form.ts';
import type { CrawlSeed } from '../frontier/crawl-seed.ts';
import type { Entry } from '../frontier/entry.ts';

/** Holds a page whose response is in the archive. */
export interface RecordedPage {
  seed: CrawlSeed;
  entry: Entry;
  exchange: Exchange;
}

/** `markup` is what was found in the page's response. */
export interface FetchedPage extends RecordedPage {
  markup: Extraction;
}

const reference = z.object({
  url: z.string().regex(/^https?:\/\//),
  kind: z.enum(REFERENCE_KINDS),
  label: z.string().optional(),
  acts: z.boolean().optional(),
  context: z.enum(LINK_CONTEXTS).optional(),
  isHarmless: z.boolean().optional(),
}) satisfies z.ZodType<Reference>;

/** This is what the crawl needs of a page's markup, once it has the text from the browser. */
export const markupFacts = z.object({
  references: z.array(reference),
  title: z.string(),
  noindex: z.boolean().optional(),
  notes: z.array(z.union([reason, z.string()])),
  fingerprint: z.templateLiteral([z.enum(['page', 'challenge']), ' ', z.string()]).optional(),
});

/** This is what the browser showed of a page, but for its text and picture. */
export const shownFacts = z.object({
  title: z.string(),
  heading: z.string(),
  /** These are the signatures of the errors that the page's scripts had. */
  errors: z.array(z.string()),
  /** Each view has the references that the page's markup lacks. `hops` counts the routes that led to it. */
  views: z.array(z.object({ hops: z.int().min(0), references: z.array(reference) })),
  /** These are the limits that the visit reached. */
  notes: z.array(reason),
  logInMarkup: z.string(),
});

export type ShownPage = z.infer<typeof shownFacts> & { text: string; thumbnail: Buffer | undefined };

export function readView(view: View, seed: CrawlSeed): Pick<Extraction, 'references' | 'notes'> {
  const { references, notes } = extractHtml(view.html, { ...view, searchTerms: seed.settings.searchTerms });
  const attempted = view.navigations.flatMap(({ url: text, unprompted }): Reference[] => {
    const url = resolveUrl(text, view.base);
    return url ? [{ url, kind: unprompted ? 'redirect' : 'guessedLink' }] : [];
  });
  // The page's own routes were shown during the visit.
  const own = `${withoutFragment(view.url)}#`;
  const elsewhere = [...references, ...attempted].filter(
    ({ url, kind }) => kind === 'redirect' || !url.startsWith(own),
  );
  // A frame's refresh moves the frame, which the browser has followed.
  return { references: view.isFrame ? elsewhere.filter(({ kind }) => kind !== 'redirect') : elsewhere, notes };
}

/** Returns links to the views inside the page that are pages of their own. */
function routesOf({ fragments, text }: Visit, seed: CrawlSeed, entry: Entry): Reference[] {
  const found = fragments && seed.routes.pagesAmong({ url: entry.url, text }, fragments);
  if (found?.isShort) seed.limit({ code: 'budgetSpent', url: entry.url, budget: 'routes' });
  // A route leads to its document, even where no link does.
  const document = entry.url.includes('#') ? [withoutFragment(entry.url)] : [];
  return [...document, ...(found?.pages ?? [])].map((url) => ({ url, kind: 'link' }));
}

export function shownPageOf(visit: Visit, { seed, entry, markup }: FetchedPage): ShownPage {
  const read = visit.views.map((view) => ({ hops: view.hops, ...readView(view, seed) }));
  const maps = mapTiles(visit.requested, entry.url);
  const all = [...read, { hops: 0, references: routesOf(visit, seed, entry), notes: [] }, { hops: 0, ...maps }];
  copyContexts(
    markup.references,
    all.flatMap(({ references }) => references),
  );
  const keyOf = ({ kind, url, label, acts, context }: Reference) => `${kind} ${url} ${label} ${acts} ${context}`;
  const written = new Set(markup.references.map(keyOf));
  const budgets = visit.exhausted.map((budget) => ({ code: 'budgetSpent', url: entry.url, budget }) as const);
  const { title, heading, text, thumbnail } = visit;
  return {
    title,
    heading,
    text,
    thumbnail,
    errors: visit.errors.map(signatureOf),
    views: all.map(({ hops, references }) => ({
      hops,
      references: references.filter((one) => !written.has(keyOf(one))),
    })),
    notes: [...all.flatMap(({ notes }) => notes.map(asReason)), ...budgets],
    logInMarkup: logInMarkupOf(visit.views[0]?.html ?? ''),
  };
}
