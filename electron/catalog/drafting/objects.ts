// Decides which captures are objects to describe, and where each stands in its site.
import { hash } from 'node:crypto';
import type { RecordKind } from '../../../shared/api/search.ts';
import { describeReason, isTooLarge, type Reason } from '../../../shared/reasons.ts';
import { nearKey } from '../../../shared/url/near-key.ts';
import type { Archive } from '../../archive/archive.ts';
import { type Capture, sequenceTime } from '../../archive/capture.ts';
import { snapshotTextsOf } from '../../archive/rendering.ts';
import { CrawlFolder } from '../../crawl/folder/crawl-folder.ts';
import { isHtmlType } from '../../markup/html.ts';
import { mayBePlaylist } from '../../streaming/playlist.ts';
import { isRedirect } from '../../warc/http-head.ts';
import { documentKeyOf, FILE_URN, HARVESTED_URN, keyOf } from '../identity.ts';
import type { Placement } from '../tables/records.ts';
import type { Holder } from '../../archive/tables/holding-index.ts';
import type { Provenance } from '../provenance.ts';

const MAX_REDIRECTS = 20;
const GONE = [404, 410];
const CODE = /^(?:text\/css|font\/)|(?:java|ecma)script|font-|\/wasm$|icon$/;
const SEGMENT = /^video\/(?:mp2t|iso\.segment)$/;
const DECORATION = /(?:^|[/_.-])(?:(?:fav|touch-)?icons?|sprites?|spacer|bullet|pixel|buttons?|emoji)(?:[/_.\d-]|$)/i;

export interface Found {
  placement: Placement;
  capture?: Capture;
  /** This says why the file was left out, if it was. */
  reason?: Reason;
  /** These are all its versions, the earliest first. A source changes when the version has to be read again. */
  versions?: { capture: Capture; source: string }[];
  /** This is the first answer after the last version to say that the object is gone. */
  gone?: Capture;
}

/** This is one way to an object, in one crawl. */
type Way = Holder & { crawl: string | null };

const isSuccess = ({ status }: Capture) => (status ?? 200) < 300 && status !== 206;

/** Returns the successful captures of an object that are not withdrawn, the latest first. */
export function capturesOf(archive: Archive, url: string): Capture[] {
  return answersFrom(archive, url).filter(isSuccess);
}

function answersFrom({ captures }: Archive, url: string): Capture[] {
  const key = keyOf(url);
  const stored = /^https?:/.test(url)
    ? captures.near(url, '')
    : key.startsWith(FILE_URN)
      ? captures.below(key)
      : captures.at(key);
  return stored
    .filter((capture) => !capture.withdrawn && (capture.url === url || keyOf(capture.url) === key))
    .sort((one, other) => sequenceTime(other) - sequenceTime(one) || other.id - one.id);
}

/** Code and the pieces of a stream are never objects. */
function isCodeOrSegment(mime: string): boolean {
  return CODE.test(mime) || SEGMENT.test(mime);
}

/** Tells by its type whether something that a page embeds may be an object. */
export function isDescribable({ url, mime }: Pick<Capture, 'url' | 'mime'>): boolean {
  const type = mime ?? '';
  return !isCodeOrSegment(type) && (kindOf(type, url) !== 'document' || type === 'application/pdf');
}

function kindOf(mime: string, url: string): RecordKind {
  if (isHtmlType(mime)) return 'page';
  if (mime.startsWith('image/')) return 'image';
  return /^(?:audio|video)\//.test(mime) || mayBePlaylist(url, mime) ? 'media' : 'document';
}

export class Objects {
  constructor(
    private readonly archive: Archive,
    private readonly provenance: Provenance,
  ) {}

  at(url: string): Found | undefined {
    if (!URL.canParse(url)) return undefined;
    const answers = answersFrom(this.archive, url);
    const captures = answers.filter(isSuccess);
    if (url.startsWith('urn:')) return captures[0] && this.standalone(captures[0]);
    const held = captures.map((capture) => ({ capture, holders: this.provenance.holdersOf(capture) }));
    const isForStyle = this.isForStyle(captures);
    const wanted = held.filter(({ capture, holders }) => this.isObject(capture, holders, isForStyle));
    const chosen = wanted.find(({ capture }) => !capture.truncated) ?? wanted[0];
    if (!chosen) return this.leftOut(url);
    const { capture } = chosen;
    const place = this.placeOf(
      held.flatMap(({ capture: { crawl }, holders }) => holders.map((holder) => ({ ...holder, crawl }))),
    );
    const kind = kindOf(capture.mime ?? '', url);
    const isSite = kind === 'page' && place.depth === 0 && !place.isEmbedded;
    // A route lies below its document, wherever the link to it was found.
    if (!isSite && capture.url.includes('#')) place.viaKey = documentKeyOf(url);
    const facts = this.factsOf(capture);
    // What a version lacks because it was cut short was not removed.
    const whole = wanted.map((one) => one.capture).filter((one) => one === capture || !one.truncated);
    const versions = whole.reverse().map((one) => {
      return { capture: one, source: one === capture ? facts.source : this.sourceOf(one) };
    });
    const gone = answers.slice(0, answers.findIndex(isSuccess)).findLast(({ status }) => GONE.includes(status ?? 0));
    return { capture, versions, gone, placement: { ...facts, ...place, kind: isSite ? 'site' : kind } };
  }

  /** A tab's request counts as its page's, so only the Referer tells that a style sheet made it. */
  private isForStyle(versions: Capture[]): boolean {
    const { crawl, referrer, mime } = versions.find((version) => version.referrer) ?? {};
    if (!referrer || !mime?.startsWith('image/')) return false;
    return this.provenance.pageIn(crawl ?? null, referrer)?.mime === 'text/css';
  }

  private isObject({ url, mime, crawl, size }: Capture, holders: Holder[], isForStyle: boolean): boolean {
    const type = mime ?? '';
    if (isCodeOrSegment(type)) return false;
    const isListed = this.archive.pages.find(url, crawl) !== undefined;
    if (isListed && (holders.length === 0 || holders.some(({ role }) => role === 'page'))) return true;
    const kind = kindOf(type, url);
    const loaders = holders.flatMap(({ via }) =>
      via ? (this.provenance.pageIn(crawl, via) ?? { url: via, mime: null }) : [],
    );
    // What only a style sheet or a playlist asks for is a background, or a piece of a stream.
    const loadsParts = (loader: (typeof loaders)[number]) =>
      loader.mime === 'text/css' || mayBePlaylist(loader.url, loader.mime);
    if (size === 0 || isForStyle || (loaders.length > 0 && loaders.every(loadsParts))) return false;
    if (kind === 'image') return !DECORATION.test(new URL(url).pathname);
    if (kind !== 'page') return kind === 'media' || type === 'application/pdf';
    const isOfSite = (via: string | null) => via !== null && nearKey(via).split('/')[0] === nearKey(url).split('/')[0];
    return holders.some(({ role, via }) => role === 'frame' && isOfSite(via));
  }

  private factsOf(capture: Capture) {
    const { id, url, mime, size, time, restricted } = capture;
    const source = this.sourceOf(capture);
    return { key: keyOf(url), url, mime: mime ?? '', size, time, capture: id, source, isSignedIn: restricted };
  }

  private sourceOf(capture: Capture): string {
    const { url, mime, size, digest, crawl } = capture;
    const [rendered] = this.archive.captures.inCrawl(crawl, `urn:text:${url}`);
    const snapshots = snapshotTextsOf(this.archive, capture).map(({ recordId }) => recordId);
    const parts = [digest ?? capture.recordId, size, mime, rendered?.digest, ...snapshots];
    return hash('sha256', parts.join(' '), 'base64').slice(0, 22);
  }

  /** Places an object by its shortest way from a seed. A link counts before an embedding. */
  private placeOf(all: Way[]) {
    const rank = ({ role, depth }: Way) => depth + (role === 'page' ? 0 : 1e6);
    const best = all.toSorted((one, other) => rank(one) - rank(other))[0];
    const via = best?.via && this.pastRedirects(best.via, best);
    return {
      seed: best?.seed ?? '',
      seeds: [...new Set(all.map(({ seed }) => seed).filter(Boolean))].sort(),
      depth: best?.depth ?? 0,
      isEmbedded: Number(best?.role !== 'page'),
      viaKey: via ? documentKeyOf(via) : null,
    };
  }

  private pastRedirects(start: string, { crawl, seed }: Way): string | undefined {
    let via: string | undefined = start;
    for (let step = 0; via && step < MAX_REDIRECTS; step++) {
      const capture = this.provenance.pageIn(crawl, via);
      if (!capture || !isRedirect(capture.status ?? 0)) break;
      const holders = this.provenance.holdersOf(capture);
      via = (holders.find((holder) => holder.seed === seed) ?? holders[0])?.via ?? undefined;
    }
    return via;
  }

  private standalone(capture: Capture): Found | undefined {
    const kind = capture.url.startsWith(FILE_URN) ? 'file' : 'harvested';
    if (kind === 'harvested' && !capture.url.startsWith(HARVESTED_URN)) return undefined;
    const placement = { ...this.factsOf(capture), ...this.placeOf([]), isEmbedded: 0, kind } as const;
    return { capture, placement, versions: [{ capture, source: placement.source }] };
  }

  private leftOut(url: string): Found | undefined {
    const mentions = this.provenance
      .mentionsOf(url, ({ reason }) => isTooLarge(reason))
      .filter((one) => !one.isWithdrawn);
    const [entry] = mentions;
    if (!entry?.reason) return undefined;
    const place = this.placeOf(mentions.filter(({ crawl }) => crawl === entry.crawl));
    const pages = this.archive.captures.allInCrawl(entry.crawl, entry.via ?? '');
    const began = () => Date.parse(new CrawlFolder(this.archive, entry.crawl).settings.startedAt);
    const time = pages.length > 0 ? Math.min(...pages.map((page) => page.time)) : began();
    const isSignedIn = Number(pages.some(({ restricted }) => restricted));
    const facts = { key: keyOf(url), url, mime: '', size: 0, capture: null, source: describeReason(entry.reason) };
    const placement = { ...facts, ...place, time, isSignedIn };
    return { reason: entry.reason, placement: { ...placement, kind: 'leftOut' } };
  }
}
