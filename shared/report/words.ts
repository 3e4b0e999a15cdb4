// Describes a crawl log's codes in words.
import { DNS, UNATTRIBUTED } from '../api/reports.ts';
import { formatBytes, formatDuration } from '../quantities.ts';

export const OVER_QUOTA = -5003;

/** Tells whether a line is about an address that was never requested. A failed request is a fetch. */
export function isUnfetched(status: number): boolean {
  return (
    status === 0 ||
    status === -6 ||
    status === -7 ||
    (status <= -50 && status >= -63) ||
    (status <= -4000 && status !== -7000)
  );
}

const STATUSES: Record<string, string> = {
  1: 'Name looked up',
  0: 'Never tried',
  200: 'Fetched',
  201: 'Created',
  202: 'Accepted',
  204: 'Fetched, with no content',
  206: 'Fetched in part',
  301: 'Moved for good',
  302: 'Moved for now',
  303: 'Sent on to another address',
  304: 'Not changed',
  307: 'Moved for now',
  308: 'Moved for good',
  400: 'Not understood by the site',
  401: 'Needs a sign-in',
  403: 'Forbidden',
  404: 'Not found',
  405: 'Method not allowed',
  408: 'The site tired of waiting',
  410: 'Gone',
  429: 'Too many requests',
  451: 'Withheld for legal reasons',
  500: 'Error on the site',
  502: 'Bad gateway',
  503: 'Site unavailable',
  504: 'Gateway timed out',
  2000: 'Whois looked up',
  2001: 'Whois looked up',
  '-1': 'Name not found',
  '-2': 'No connection',
  '-3': 'Connection broken off',
  '-4': 'Timed out',
  '-5': 'Unexpected error in the crawler',
  '-6': 'Not tried, as its name was not found',
  '-7': 'Address unsupported or malformed',
  '-8': 'Given up after many tries',
  '-50': 'Put off until a prerequisite is fetched',
  '-60': 'Could not be queued',
  '-61': 'Not tried, as robots.txt could not be fetched',
  '-62': 'Not tried, as a prerequisite failed',
  '-63': 'Not tried, as a prerequisite could not be queued',
  '-404': 'Empty answer, taken as not found',
  '-3000': 'Severe error in the crawler',
  '-4000': 'Taken for a trap or for chaff',
  '-4001': 'Too many links from the seed',
  '-4002': 'Too many embeds from the last page in scope',
  '-5000': 'Out of scope',
  '-5001': 'Passed over by a rule or setting',
  '-5002': 'Blocked by a custom processor',
  '-5003': 'Over a quota',
  '-5004': 'Over the time limit',
  '-6000': 'Removed from the queue by the operator',
  '-7000': 'Its thread was ended by the operator',
  '-9998': 'Closed by robots.txt',
};
const CLASSES = [undefined, 'Interim answer', 'Fetched', 'Redirected', 'Refused by the site', 'Error on the site'];

export function describeStatus(status: string | number): string {
  const ofClass = Number(status) < 0 ? 'Not fetched' : CLASSES[Math.floor(Number(status) / 100)];
  return STATUSES[status] ?? ofClass ?? 'Unknown status';
}

/** A size class is named by its least size: 0, 1, and then each power of ten from 1,000. */
export function sizeClassOf(size: number): number {
  if (size < 1000) return Math.min(size, 1);
  let least = 1000;
  while (least * 10 <= size) least *= 10;
  return least;
}

/** Returns 10 MB where `formatBytes` gives 10.0 MB. */
export function roundBytes(bytes: number): string {
  return formatBytes(bytes).replace('.0 ', ' ');
}

export function formatFetchTime(millis: number): string {
  return millis < 1000 ? `${millis} ms` : formatDuration(millis);
}

export function describeSizeClass(key: string): string {
  const least = Number(key);
  if (least === 0) return 'Empty';
  return least === 1 ? 'Under 1 KB' : `${roundBytes(least)} to ${roundBytes(least * 10)}`;
}

export const HOP_WORDS: Partial<Record<string, string>> = {
  L: 'Link',
  E: 'Embed',
  X: 'Guess',
  R: 'Redirect',
  P: 'Prerequisite',
  I: 'Inferred',
  M: 'Listed',
  S: 'Form',
};

/** Lists the ways in which a report divides a log's lines, each with how a group is named to a reader. */
export const DIVISIONS = {
  seeds: { heading: 'Seed', name: (key: string) => (key === UNATTRIBUTED ? 'Unattributed' : key) },
  registeredDomains: { heading: 'Domain', name: (key: string) => (key === DNS ? 'DNS look-ups' : key) },
  statusCodes: { heading: 'Status', name: (key: string) => `${key} ${describeStatus(key)}` },
  mimeTypes: { heading: 'Type', name: (key: string) => key },
  sizeHisto: { heading: 'Size', name: describeSizeClass },
};
export type Division = keyof typeof DIVISIONS;
