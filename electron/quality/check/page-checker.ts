import { messageOf } from '../../../shared/problem.ts';
import type { Archive } from '../../archive/archive.ts';
import type { Capture } from '../../archive/capture.ts';
import { renderingOf } from '../../archive/rendering.ts';
import { readScriptErrors } from '../../archive/script-errors.ts';
import { VisitFailure } from '../../capture/browser/driven-tab.ts';
import type { TabPool } from '../../capture/browser/tab-pool.ts';
import type { AssessedCrawl } from '../findings/assessed-crawl.ts';
import { errorMessageShown } from '../findings/error-page.ts';
import { isBeacon } from '../findings/gap-cause.ts';
import type { Lack, PageCheck, Remarks } from './check-file.ts';
import { hashOfContent } from './earlier-checks.ts';
import { type ExactLoad, loadExactly } from './exact-replay.ts';
import { judgeExact, judgeViewer, type Rendering, type Steadiness, steadinessOf } from './judgement.ts';
import { wordsOf } from './losses.ts';
import type { PageToShow, Sight } from './sight.ts';
import type { ViewerLoad, ViewerReplay } from './viewer-replay.ts';

const MAX_KEPT_BYTES = 10_000_000;
/** A page with a password field and no more words than this is there only for logging in. */
const LOG_IN_WORDS = 100;

type Result = Omit<PageCheck, 'url' | 'recordId' | 'at'>;

interface Loads {
  exact: ExactLoad;
  viewer: ViewerLoad;
}

async function readRendering(archive: Archive, page: Pick<Capture, 'crawl' | 'url'>): Promise<Rendering | undefined> {
  const [picture, text] = [renderingOf(archive, page, 'thumbnail'), renderingOf(archive, page, 'text')];
  if (picture?.mime !== 'image/jpeg') return undefined;
  return {
    thumbnail: await archive.content(picture, MAX_KEPT_BYTES),
    text: text ? (await archive.content(text, MAX_KEPT_BYTES)).toString() : '',
    errors: await readScriptErrors(archive, picture),
  };
}

const sightOf = ({ sight }: { sight: Sight | VisitFailure }) => (sight instanceof VisitFailure ? undefined : sight);

function isLogInPage({ asksToLogIn, text }: Sight): boolean {
  return asksToLogIn && wordsOf(text).length <= LOG_IN_WORDS;
}

/** Nobody can log in to an archive, so nobody misses the styles and scripts of a page that is only for that. */
function unseenUnlessShown(lack: Lack, { brokenPictures }: Sight): Lack {
  return brokenPictures.includes(lack.url) ? lack : { ...lack, use: 'unseen' };
}

/** Pairs the loads that should have shown the same. */
function steadinessAcross(first: Loads, second: Loads, captured: Rendering | undefined): Steadiness {
  const pairs = [
    [sightOf(first.exact), sightOf(second.exact)],
    [sightOf(first.viewer), sightOf(second.viewer)],
    [second.exact.isMended ? undefined : captured, sightOf(second.exact)],
  ] as const;
  return steadinessOf(pairs.flatMap(([one, other]) => (one && other ? [[one, other]] : [])));
}

/** Checks one page at a time, in both replays. */
export class PageChecker {
  constructor(
    private readonly assessed: AssessedCrawl,
    private readonly pool: TabPool,
    private readonly viewer: ViewerReplay,
  ) {}

  async check(url: string, capture: Capture): Promise<Result> {
    const { archive, allows } = this.assessed;
    try {
      await archive.content(capture, 1);
    } catch (error) {
      return { lacks: [], failure: `Its record cannot be read: ${messageOf(error)}` };
    }
    const page = { crawl: capture.crawl, url };
    const wanted = { url, capture, allows, renderedAt: renderingOf(archive, page, 'thumbnail')?.time };
    // A rendering that cannot be read is not compared. Its damage is a finding of its own.
    const captured = await readRendering(archive, page).catch(() => undefined);

    const first = await this.load(wanted);
    const result = this.judge(first, captured, { text: true, picture: true });
    if (!(result.failure ?? result.loss ?? result.scripts ?? result.viewer)) {
      const { parts } = first.exact;
      const isClean = result.lacks.length === 0 && !result.brokenPictures && !result.errorMessage;
      const hash = isClean && parts && (await hashOfContent(this.assessed, capture, parts));
      return hash ? { ...result, basis: { parts, hash } } : result;
    }
    // A busy machine or a page's own randomness is no fault, so a fault has to show twice.
    const second = await this.load(wanted);
    const again = this.judge(second, captured, steadinessAcross(first, second, captured));
    const { failure, loss, scripts, viewer } = again;
    if (result.failure) return again;
    if (failure) return result;
    return { ...again, loss: result.loss && loss, scripts: result.scripts && scripts, viewer: result.viewer && viewer };
  }

  private async load(wanted: PageToShow): Promise<Loads> {
    const { archive } = this.assessed;
    const loading = loadExactly(archive, this.pool, wanted);
    const [exact, viewer] = await Promise.all([
      loading,
      this.viewer.load(wanted, async () => (await loading).hasActiveControls),
    ]);
    // The contact sheet shows what visitors get.
    const shown = sightOf(viewer) ?? sightOf(exact);
    if (shown) archive.pages.keepThumbnail(wanted.capture.id, shown.thumbnail);
    return { exact, viewer };
  }

  private judge({ exact, viewer }: Loads, captured: Rendering | undefined, steady: Steadiness): Result {
    const { sight, lacks, isMended } = exact;
    if (sight instanceof VisitFailure) return { lacks, failure: sight.message };
    const lacking = new Set(lacks.map(({ url }) => url));
    const isNews = (url: string) => !lacking.has(url) && !isBeacon(this.assessed, { url, as: 'file' });
    const brokenPictures = sight.brokenPictures.filter(isNews);
    // What was taken of a page that lacked a part, such as its error message, says nothing of the mended page.
    const ofExact = isMended
      ? { errorMessage: errorMessageShown(sight) ?? null }
      : captured && judgeExact(captured, sight);
    return {
      lacks: isLogInPage(sight) ? lacks.map((lack) => unseenUnlessShown(lack, sight)) : lacks,
      ...ofExact,
      brokenPictures: brokenPictures.length > 0 ? brokenPictures : undefined,
      viewer: this.remarksOnViewer(sight, viewer, steady, isNews),
    };
  }

  private remarksOnViewer(
    exact: Sight,
    { sight, missedByControls }: ViewerLoad,
    steady: Steadiness,
    isNews: (url: string) => boolean,
  ): Remarks | undefined {
    if (sight instanceof VisitFailure) return { fault: sight.message };
    const missed = missedByControls.find(isNews);
    const doubt = missed ? { doubt: `A control asks in vain for ${missed}` } : undefined;
    return judgeViewer(exact, sight, steady) ?? doubt;
  }
}
