// Finds what a takedown covers, and the documents, pictures and data that its pages lead to.
import type { LinkedFile } from '../../shared/api/takedowns.ts';
import { asRequested, withoutFragment } from '../../shared/url/address.ts';
import { nearKey } from '../../shared/url/near-key.ts';
import type { Archive } from '../archive/archive.ts';
import type { Capture } from '../archive/capture.ts';
import { NearKeySearch } from '../archive/tables/near-key-search.ts';
import { isWebAddress } from '../catalog/access/levels.ts';
import { type TakedownRule, TakedownRules } from '../catalog/access/takedowns.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { isDescribable } from '../catalog/drafting/objects.ts';
import { viewableOf } from '../catalog/finder.ts';
import { fileNameOf, keyOf } from '../catalog/identity.ts';
import { readReferences } from '../crawl/extract/stored-references.ts';
import { isHtmlType } from '../markup/html.ts';
import { isRedirect } from '../warc/http-head.ts';

const MAX_PAGES_READ = 300;
const MAX_LINKED = 300;
/** A page's words may come from a file of such a type, which a script loads. */
const DATA_TYPE = /[/+](?:json|xml)$|^text\/(?!css|javascript)/;

function candidatesFor({ cache, captures }: Archive, rules: TakedownRule[]): Capture[] {
  const search = cache.table(NearKeySearch);
  const onTheWeb = rules.filter(({ url }) => isWebAddress(url));
  return [
    ...rules.filter(({ url }) => !isWebAddress(url)).flatMap(({ url }) => captures.at(url)),
    ...onTheWeb.filter(({ isPrefix }) => isPrefix).flatMap(({ url }) => search.below(nearKey(url))),
    ...search.at(onTheWeb.filter(({ isPrefix }) => !isPrefix).map(({ url }) => nearKey(url))),
  ];
}

/** Returns the versions that some rules cover. */
export function versionsCoveredBy(archive: Archive, rules: TakedownRule[]): Capture[] {
  const covering = new TakedownRules(rules);
  const covered = candidatesFor(archive, rules).filter((capture) => covering.covers(capture));
  return [...new Map(covered.map((capture) => [capture.id, capture])).values()];
}

/** Returns the addresses that scripts and markup made some pages load. */
function partsLoadedBy({ holdings }: Archive, pages: Capture[]): string[] {
  const urls = new Set(pages.map(({ url }) => url));
  const parts = [...new Set(pages.map(({ crawl }) => crawl))].flatMap((crawl) => holdings.partsIn(crawl));
  return parts.filter(({ via }) => urls.has(withoutFragment(via))).map(({ url }) => url);
}

async function addressesIn(archive: Archive, capture: Capture): Promise<string[]> {
  // A page that cannot be read must not keep anyone from hiding it.
  const extraction = await readReferences(archive, capture).catch(() => undefined);
  return extraction?.references.map(({ url }) => asRequested(url)) ?? [];
}

/** Returns the other addresses at which the versions' content stands, such as a view for printing or replying. */
export function copiesOf({ archive, records, index }: Catalog, versions: Capture[]): LinkedFile[] {
  const urls = new Set(versions.map(({ url }) => url));
  const covered = new Set([...urls].flatMap((url) => records.byUrl(url)?.number ?? []));
  const others = covered.size > 0 ? index.withCopies([...covered]).filter((number) => !covered.has(number)) : [];
  return others.flatMap((number) => {
    const record = records.byNumber(number);
    const file = archive.captures.byId(record?.capture ?? 0);
    // A route's address would cover its whole app.
    if (!record || !file || !isWebAddress(record.url) || record.url.includes('#')) return [];
    const { title } = viewableOf(record);
    return { url: record.url, title, mime: file.mime ?? '', size: file.size, record: record.id, isCopy: true };
  });
}

/** Returns the copies of the versions, and then the captured files that they show or link to. */
export async function linkedFiles(
  catalog: Catalog,
  versions: Capture[],
): Promise<{ linked: LinkedFile[]; isCutShort: boolean }> {
  const { archive, records } = catalog;
  const pages = versions.filter(({ mime }) => isHtmlType(mime));
  const distinct = [...new Map(pages.map((page) => [`${page.url} ${page.digest}`, page])).values()];
  const urls = new Set(partsLoadedBy(archive, pages));
  for (const page of distinct.slice(-MAX_PAGES_READ)) for (const url of await addressesIn(archive, page)) urls.add(url);

  const covered = new Set(versions.map(({ url }) => keyOf(url)));
  const linked = new Map(copiesOf(catalog, versions).map((copy) => [keyOf(copy.url), copy]));
  for (const url of urls) {
    const stored = archive.captures.at(url);
    const file = stored.findLast(({ status }) => status === 200);
    const redirect = stored.findLast(({ status }) => isRedirect(status ?? 0));
    if (!file && redirect) for (const target of await addressesIn(archive, redirect)) urls.add(target);
    if (!file || isHtmlType(file.mime) || covered.has(keyOf(url)) || linked.has(keyOf(url))) continue;
    const record = records.byUrl(url);
    if (!record && !isDescribable(file) && !DATA_TYPE.test(file.mime ?? '')) continue;
    const title = record ? viewableOf(record).title : fileNameOf(url);
    linked.set(keyOf(url), { url, title, mime: file.mime ?? '', size: file.size, record: record?.id ?? null });
  }
  const isCutShort = distinct.length > MAX_PAGES_READ || linked.size > MAX_LINKED;
  return { linked: [...linked.values()].slice(0, MAX_LINKED), isCutShort };
}
