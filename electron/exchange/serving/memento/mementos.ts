// Selects the mementos of an address, and builds the links that RFC 7089 puts between them.
import { toTimestamp } from '../../../../shared/url/timestamp.ts';
import type { Capture } from '../../../archive/capture.ts';
import { capturesOf } from '../../../catalog/drafting/objects.ts';
import { FILE_URN } from '../../../catalog/identity.ts';
import { findCapture, preferSound } from '../../../replay/lookup.ts';
import { parseDatedUrl } from '../../../replay/answers.ts';
import { Fields } from '../../../warc/http-head.ts';
import { strictUri, uriSpellingsOf } from '../../formats/uri.ts';
import { replayUrl, type Site } from '../site.ts';

const RETRY_MS = 3_600_000;
const RFC_1123 = /^(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun), (\d\d [A-Z][a-z]{2} \d{4} \d\d:\d\d:\d\d GMT)$/;

function nearest({ archive, catalog }: Site, url: string, time: number): Capture | undefined {
  const request = { url, method: 'GET', fields: Fields.of({ Accept: 'text/html' }) };
  return findCapture(archive.captures, request, time, (capture) => catalog.access.allowsCapture(capture));
}

/** Returns one memento for each second, oldest first. They share one address, which may be a near match. */
export function mementosOf(site: Site, address: string): Capture[] {
  const { archive, catalog } = site;
  const isOpen = (capture: Capture) => catalog.access.allowsCapture(capture);
  if (address.startsWith(FILE_URN)) return capturesOf(archive, address).filter(isOpen);
  const urls = uriSpellingsOf(address).flatMap((spelling) => parseDatedUrl(`/${spelling}`)?.url ?? []);
  const url = urls.map((spelling) => nearest(site, spelling, Date.now())?.url).find(Boolean);
  if (!url) return [];
  const open = archive.captures.near(url, '').filter((capture) => capture.url === url && isOpen(capture));
  const captures = preferSound(archive.captures, open);
  const isSuccess = ({ status }: Capture) => (status ?? 200) < 300;
  const successes = captures.filter(isSuccess);
  // A refusal or a cookie gate that a retry got past is not a state of the page.
  const wasRetried = ({ crawl, time }: Capture) =>
    successes.some((success) => success.crawl === crawl && success.time >= time && success.time - time < RETRY_MS);
  const states = captures.filter((capture) => isSuccess(capture) || !wasRetried(capture));
  states.sort((one, other) => one.time - other.time);
  return [...new Map(states.map((capture) => [toTimestamp(capture.time), capture])).values()];
}

/** Returns the memento of that very second, or else the one that replay would choose. */
export function mementoAt(site: Site, mementos: Capture[], time: number): Capture | undefined {
  const exact = mementos.find((memento) => Math.floor(memento.time / 1000) === Math.floor(time / 1000));
  const [first] = mementos;
  return exact ?? (first?.url.startsWith('http') ? nearest(site, first.url, time) : first);
}

export function httpDate(time: number): string {
  return new Date(time).toUTCString();
}

/** `Date.parse` alone would take 31 February for a day in March. */
export function parseHttpDate(text: string): number | undefined {
  const date = text.match(RFC_1123)?.[1] ?? '';
  const time = Date.parse(date);
  return date && httpDate(time).endsWith(date) ? time : undefined;
}

export function link(url: string, parameters: Record<string, string>): string {
  return [`<${strictUri(url)}>`, ...Object.entries(parameters).map(([name, value]) => `${name}="${value}"`)].join('; ');
}

export function mementoLink({ base }: Site, memento: Capture, all: Capture[]): string {
  const rel = [memento === all[0] && 'first', memento === all.at(-1) && 'last', 'memento'].filter(Boolean).join(' ');
  return link(replayUrl(base, memento), { rel, datetime: httpDate(memento.time) });
}

export function resourceLinks({ base }: Site, url: string, timeMapRel = 'timemap', span = {}): string[] {
  return [
    link(url, { rel: 'original' }),
    link(`${base}/timegate/${url}`, { rel: 'timegate' }),
    link(`${base}/timemap/link/${url}`, { rel: timeMapRel, type: 'application/link-format', ...span }),
  ];
}

/** Builds the Link header of a TimeGate's or a memento's response. */
export function linkHeader(site: Site, chosen: Capture, all: Capture[]): string {
  const named = all.filter((memento, at) => at === 0 || at === all.length - 1 || memento.id === chosen.id);
  return [...resourceLinks(site, chosen.url), ...named.map((memento) => mementoLink(site, memento, all))].join(', ');
}
