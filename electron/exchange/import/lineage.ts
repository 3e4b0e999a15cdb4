// Works out which imported addresses are pages, and how each was reached from which seed.
import type { Seed } from '../../../shared/api/seeds.ts';
import { grouped } from '../../../shared/grouped.ts';
import { isWithin } from '../../../shared/scope/rules.ts';
import { asRequested } from '../../../shared/url/address.ts';
import { siteOf } from '../../../shared/url/near-key.ts';
import type { Hints } from '../../archive/tables/metadata-index.ts';
import type { Capture } from '../../archive/capture.ts';
import type { Reference } from '../../crawl/extract/reference.ts';
import { isHtmlType } from '../../markup/html.ts';

const DOCUMENT = /pdf$|postscript$|dvi$|msword$|rtf$|epub|vnd\.(?:ms-(?:excel|powerpoint)|openxmlformats|oasis)/;
const SITE_FILE = /^\w+:\/\/[^/]+\/(?:robots\.txt|favicon\.ico)$/;
const NEVER_A_PAGE = /css$|(?<!post)script$|^font\/|font-|icon$/;
const MAX_HOPS = 100;
const HOPS: Partial<Record<Reference['kind'], string>> = { link: 'L', redirect: 'R', embed: 'E', frame: 'E' };

export interface Address {
  /** Only a few fields of the best capture are kept, since an import may have a million addresses. */
  capture: Pick<Capture, 'id' | 'url' | 'mime' | 'status' | 'referrer' | 'requestKey' | 'original'>;
  hints: Hints;
  /** Records the link, embed or redirect that leads here. */
  found?: { from: Address; hop: string };
  place?: Place;
}

export interface Place {
  /** The flag is set if the address was fetched as a page, even if it gave a redirect or an error. */
  isPage: boolean;
  seed: string;
  depth: number;
  hops: string;
  via: string | null;
}

function webUrl(text: string | null | undefined): string | undefined {
  return text && /^https?:\/\//i.test(text) && URL.canParse(text) ? asRequested(text) : undefined;
}

/** Returns true if the producer listed the address as a page. */
function isListed({ page, depth }: Hints): boolean {
  return page !== undefined || depth !== undefined;
}

/** Returns the address that led here. A link from another site is ignored, as the page may be a seed of its own. */
function viaOf({ capture, hints, found }: Address, isPage: boolean): string | null {
  const named = webUrl(hints.via) ?? (found?.hop === 'R' ? undefined : webUrl(capture.referrer));
  if (named && named !== capture.url) return named;
  if (!found) return null;
  const from = found.from.capture.url;
  const isFromOtherSite = found.hop === 'L' && isPage && siteOf(new URL(from)) !== siteOf(new URL(capture.url));
  return isFromOtherSite ? null : from;
}

/** Returns the hops and depth that the producer stated, or else those of the parent plus `step`. */
function distanceOf(hints: Hints, step?: { parent?: Place; hop: string }): Pick<Place, 'hops' | 'depth'> {
  const stated = hints.hopsfromseed?.replace(/[^A-Z]/g, '');
  const hops = stated ?? (step ? (step.parent?.hops.slice(-MAX_HOPS) ?? '') + step.hop : '');
  if (/^\d{1,6}$/.test(hints.depth ?? '')) return { hops, depth: Number(hints.depth) };
  if (stated === undefined && step?.parent) return { hops, depth: step.parent.depth + Number(step.hop === 'L') };
  return { hops, depth: hops.replace(/[^LSM]/g, '').length };
}

/** Places addresses using, in this order, the producer's page list and metadata, the Referer, and earlier links. */
export class Lineage {
  private readonly hasList: boolean;
  private readonly seedOfSite = new Map<string, string>();
  /** The longest address comes first, as its scope is the narrowest. */
  private readonly rowsOfSite: Map<string, Seed[]>;
  private lastSeed: string | undefined;

  /** `rows` is the seed spreadsheet, whose access and descriptions apply to what lies in each row's scope. */
  constructor(
    readonly addresses: Map<string, Address>,
    rows: Seed[],
  ) {
    const longestFirst = rows.toSorted((one, other) => other.url.length - one.url.length);
    this.rowsOfSite = grouped(longestFirst, ({ url }) => siteOf(new URL(url)));
    this.hasList = [...addresses.values()].some(({ hints }) => isListed(hints));
  }

  /** A link outranks an embed, since what is linked to is a page. */
  follow(from: Address, references: Reference[]): void {
    for (const { url, kind } of references) {
      const target = this.addresses.get(asRequested(url));
      const hop = HOPS[kind];
      if (!target || !hop || target.place) continue;
      if (!target.found || hop === 'R' || (hop === 'L' && target.found.hop === 'E')) target.found = { from, hop };
    }
  }

  isPage({ capture: { url, mime, status, referrer }, hints, found }: Address): boolean {
    if (isListed(hints)) return true;
    if (found?.hop === 'R' && hints.hopsfromseed === undefined) return found.from.place?.isPage ?? false;
    if (NEVER_A_PAGE.test(mime ?? '') || SITE_FILE.test(url)) return false;
    if (DOCUMENT.test(mime ?? '')) return true;
    const isHtml = isHtmlType(mime);
    // Redirects at the end of the hop path are ignored. A seed's hop is empty.
    const hop = hints.hopsfromseed?.replace(/R+$/, '').slice(-1) ?? (hints.seed === undefined ? found?.hop : '');
    // A list may name only the seeds. HTML that is neither listed nor linked is a frame or a fragment.
    if (this.hasList && isHtml && hop === undefined) return false;
    if (hop !== undefined) return /^[LSM]?$/.test(hop) || (isHtml && hop !== 'E' && hop !== 'P');
    const mayBePage = mime === 'text/plain' || Math.floor((status ?? 0) / 100) === 3;
    return isHtml || (mayBePage && !referrer && !this.hasList);
  }

  place(address: Address, isPage: boolean): Place {
    const { capture, hints, found } = address;
    const via = viaOf(address, isPage);
    const parent = this.addresses.get(via ?? '')?.place;
    const hop = found?.hop === 'R' ? 'R' : isPage ? 'L' : 'E';
    const isSeed = hop !== 'R' && (hints.seed === '' || hints.hopsfromseed === '' || (hints.depth === '0' && !via));
    const stated = webUrl(hints.seed) ?? webUrl(hints.sourcetag) ?? (isSeed ? capture.url : undefined);
    const seed = stated ?? this.likelySeed(capture.url, isPage, parent);
    const isRoot = seed === capture.url;
    address.place = {
      isPage,
      seed,
      via: isRoot ? null : via,
      ...distanceOf(hints, isRoot ? undefined : { parent, hop }),
    };
    if (isPage) {
      const site = siteOf(new URL(capture.url));
      if (!this.seedOfSite.has(site)) this.seedOfSite.set(site, seed);
      this.lastSeed = seed;
    }
    return address.place;
  }

  /** Prefers, for a page, the row in whose scope it lies, and for an embed the seed of its parent. */
  private likelySeed(url: string, isPage: boolean, parent: Place | undefined): string {
    const site = siteOf(new URL(url));
    const row = this.rowsOfSite.get(site)?.find((seed) => isWithin(seed.settings, [seed.url], url))?.url;
    if (isPage) return row ?? parent?.seed ?? this.seedOfSite.get(site) ?? url;
    return parent?.seed ?? row ?? this.seedOfSite.get(site) ?? this.lastSeed ?? new URL('/', url).href;
  }
}
