// Gives the crawl what a page holds and shows: from its earlier visit if that still holds, or else by reading it anew.
import { VisitFailure } from '../../capture/browser/driven-tab.ts';
import type { CrawlContext } from '../context.ts';
import { extract } from '../extract/extract.ts';
import type { Extraction } from '../extract/reference.ts';
import { writeVolatileNotes } from '../job/volatile-notes.ts';
import { describeVisit } from './describe-visit.ts';
import { isAlike, type KeptVisit } from './kept-visit.ts';
import { visitUndisturbed } from './render.ts';
import { repeatVisit } from './repeat-visit.ts';
import { type RecordedPage, type ShownPage, shownPageOf } from './shown-page.ts';

/** Only a page in which a script could run is shown. */
interface ReadPage {
  markup: Extraction;
  shown?: ShownPage | VisitFailure;
}

interface Rendered extends ReadPage {
  /** This resolves to true if the visit was like the earlier one, which then stays the one that is kept. */
  isAsBefore?: Promise<boolean>;
}

async function render(
  context: CrawlContext,
  { seed, entry, exchange }: RecordedPage,
  earlier?: KeptVisit,
): Promise<Rendered> {
  const { archive, visits, scheduler } = context;
  const markup = await extract(archive, exchange, 'document', seed.settings.searchTerms);
  if (!markup.scripted) return { markup };
  const page = { seed, entry, exchange, markup };
  const observed = await visitUndisturbed(context, page);
  if (observed instanceof VisitFailure) return { markup, shown: observed };
  const shown = shownPageOf(observed.visit, page);
  const isVolatile = await writeVolatileNotes(context, exchange.capture, observed.visit, markup.references);
  const keep = async () => {
    const kept = visits.covers(seed, entry) && !isVolatile && (await describeVisit(context, page, observed, shown));
    if (kept && earlier && isAlike(kept, earlier)) return true;
    if (kept) (await visits.fileOf(seed)).put(entry.url, kept);
    return false;
  };
  const isAsBefore = keep();
  scheduler.track(isAsBefore);
  return { markup, shown, isAsBefore };
}

/**
 * Libraries read chance and the clock for their own ends, and nothing tells that from a choice of requests. So of the
 * pages that run the same such code, samples are rendered. The others are reused only if those behave as before.
 */
export async function readPage(context: CrawlContext, page: RecordedPage): Promise<ReadPage> {
  const { seed, entry } = page;
  const { visits, frontier } = context;
  // A page that is tried or fetched again is wanted afresh.
  const mayReuse = visits.covers(seed, entry) && entry.attempts === 0 && entry.fresh === 0;
  const earlier = mayReuse ? (await visits.fileOf(seed)).find(entry.url) : undefined;
  const shown = earlier && earlier.crawl !== frontier.crawl && (await repeatVisit(context, page, earlier));
  if (!earlier || !shown) return render(context, page);

  const samples = visits.samplesLike(seed, earlier);
  if (samples.length < (earlier.sampling?.samples ?? 0)) {
    const rendering = render(context, page, earlier);
    samples.push(rendering.then(({ isAsBefore }) => isAsBefore ?? false).catch(() => false));
    return rendering;
  }
  if ((await Promise.all(samples)).includes(false)) return render(context, page);
  for (const { url } of earlier.routes.tried) seed.routes.claim(url);
  return { markup: { ...earlier.markup, text: shown.text, scripted: true }, shown };
}
