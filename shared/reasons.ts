// A reason says why an address was taken, skipped or not fetched in full. It is stored as a code with its data.
import { z } from 'zod';
import type { Rule } from './api/settings.ts';
import { formatBytes, formatCount, formatDuration } from './quantities.ts';
import { PASSED_OVER_WORDS } from './sheet/words.ts';

const string = z.string();
const number = z.number();

function coded<Code extends string, Data extends z.ZodRawShape>(code: Code, data: Data) {
  return z.object({ code: z.literal(code), ...data });
}

function keyOf<Key extends string>(words: Record<Key, string>) {
  return z.enum(Object.keys(words) as [Key, ...Key[]]);
}

const RULE_SUBJECTS: Record<Rule['type'], string> = {
  surt: 'addresses that start with',
  host: 'the host',
  domain: 'the domain',
  regex: 'addresses that match',
  extension: 'files that end in',
  mime: 'files of the type',
};

export const TRAP_NAMES = {
  repeatingPath: 'A path that repeats itself',
  emptyCalendar: 'A calendar with nothing in it',
  endlessSequence: 'A numbered list that never ends',
  sessionVariants: 'A page with a new session ID at each visit',
  redirectLoop: 'A redirect loop',
  redirectChain: 'A chain of redirects that never ends',
  embedChain: 'A file that embeds itself without end',
};
export type Trap = keyof typeof TRAP_NAMES;

const CERTIFICATE_FAULTS = {
  expired: 'has expired',
  notYetValid: 'is not valid yet',
  otherHost: 'was made out for another site',
  selfSigned: 'is self-signed',
  untrusted: 'does not come from an authority that this computer trusts',
};
export type CertificateFault = keyof typeof CERTIFICATE_FAULTS;

const TRUST_REMEDY = 'If you trust the site, switch off the certificate check for this seed (--insecure).';

const RESPONSE_FAULTS = {
  notHttp: 'it is not HTTP',
  headTooLarge: 'its header is too large',
  lengths: 'it states two lengths',
  chunks: 'its chunks are garbled',
};
export type ResponseFault = keyof typeof RESPONSE_FAULTS;

/** These reasons have no data. */
const FIXED = {
  seedItself: 'The seed itself',
  prerequisite: 'Needed before other addresses',
  inScope: 'Within the scope of the seed',
  embedded: 'Embedded by a captured page',
  siteDocument: 'A document on the same site',
  redirectTarget: 'Where a captured address redirects to',
  oneHopOff: 'One link away from a page in scope',
  outOfScope: 'Outside the scope of the seed',
  onlyDocuments: 'An e-prints seed takes only pages and documents',
  harmful: 'It looks as if it buys, deletes, sends or logs out.',
  erased: 'It was erased from this archive.',
  editForm: 'It opens an edit form, which may lock the page against its editors.',
  alreadyJudged: 'It was judged in an earlier harvest.',
  badProxySetting: 'Your proxy setting is not an address. Write it like http://proxy.example.org:3128',
  tooSlow: 'The page takes too long to arrive',
  originalNotImported: 'Its content is in an earlier WARC file. Import that file too.',
  importedPart: 'Only a part of it was captured.',
  nothingToCapture: 'It leads to nothing that can be captured.',
  partOutOfScope: 'It lies outside the seed’s scope.',
  notReached: 'The capture ended before it.',
  neverRequested: 'The page asks for it in replay, but did not during the capture.',
  errorPage: 'The site sent an error in place of the page.',
  pageForFile: 'The site answers 200, but with a page in place of the file.',
  pageForDocument: 'The site answers with a web page, not with the document.',
};

/** A rule's value is not checked again, as the reason only reports what once decided. */
const rule = z.object({ type: keyOf(RULE_SUBJECTS), accept: z.boolean(), value: string });

const simpleReason = z.discriminatedUnion('code', [
  z.object({ code: keyOf(FIXED) }),

  // The seed's settings decide these.
  coded('rule', { rule }),
  coded('typeRule', { rule, mime: string.nullable() }),
  coded('pathTooLong', { limit: number }),
  coded('beyondDepth', { limit: number }),
  coded('fileTooLarge', { limit: number }),
  coded('eprintTooLarge', { limit: number }),
  /** The limit of a `time` quota is in milliseconds. */
  coded('quota', { quota: z.enum(['pages', 'bytes', 'time']), limit: number }),
  coded('trap', { trap: keyOf(TRAP_NAMES), pattern: string }),
  /** `family` is the shape of the addresses, with `*` for a word and `{n}` for a number. */
  coded('sampled', { family: string }),

  // The site decides these.
  coded('status', { host: string, status: number, phrase: string }),
  coded('importedStatus', { status: number }),
  coded('robots', { host: string }),
  coded('robotsError', { origin: string, status: number }),
  coded('robotsDropped', { origin: string }),
  coded('longPause', { host: string, ms: number }),
  coded('hostSilent', { host: string }),
  /** `place` is a host or a folder. */
  coded('shutOut', { place: string, by: z.enum(['refusal', 'challenge']) }),
  coded('signInMissing', { host: string }),
  coded('signInLapsed', { host: string }),

  // These are failures of the network or the browser.
  coded('dns', { host: string }),
  coded('unreachable', { host: string, error: string }),
  coded('tls', { host: string }),
  coded('outdatedTls', { host: string }),
  coded('malformed', { host: string, fault: keyOf(RESPONSE_FAULTS) }),
  coded('certificate', { host: string, fault: keyOf(CERTIFICATE_FAULTS) }),
  coded('proxyUnreachable', { proxy: string, error: string }),
  coded('proxyRefused', { proxy: string, host: string, status: number }),
  coded('stalled', { host: string, seconds: number }),
  coded('trickle', { host: string, rate: number }),
  coded('disconnected', { host: string, error: string }),
  coded('partialBody', { host: string }),
  coded('ownPort', { host: string }),
  coded('privateAddress', { host: string }),
  coded('visitFailed', { detail: string }),
  /** `truncated` is the value of WARC-Truncated. */
  coded('truncated', { truncated: string }),

  // These are warnings about a whole seed.
  coded('seedRedirected', { url: string }),
  coded('siteMoved', { url: string }),
  coded('passedOver', { why: keyOf(PASSED_OVER_WORDS) }),
  coded('onlyLogIn', { host: string }),
  coded('linksLeftAlone', { count: number }),
  coded('sessionIds', { host: string, parameter: string }),
  coded('someRefused', { host: string }),
  coded('endlessStream', { url: string }),
  coded('budgetSpent', { url: string, budget: string }),
  coded('tooManySitemaps', { limit: number }),
  coded('tooManyRequests', { url: string, limit: number }),
  coded('tooManySegments', { url: string, limit: number }),
  coded('tooManyCombinations', { url: string, limit: number }),

  /** Another part of Stillweb has worded this, and nothing depends on what it says. */
  coded('message', { text: string }),
  /** An archive of format 1 held this sentence, which fits no code. */
  coded('format1', { text: string }),
]);

export const reason = z.union([simpleReason, coded('cutShort', { failure: simpleReason })]);
export type SimpleReason = z.infer<typeof simpleReason>;
export type Reason = z.infer<typeof reason>;
export type ReasonOf<Code extends Reason['code']> = Extract<Reason, { code: Code }>;

/** Wraps a sentence in the code `message`, and returns a reason as it is. */
export function asReason<Given extends Reason>(given: Given | string): Given | ReasonOf<'message'> {
  return typeof given === 'string' ? { code: 'message', text: given } : given;
}

/** Returns JSON with sorted keys, so that equal reasons are equal texts. */
export function serializeReason(given: Reason): string {
  return JSON.stringify(given, (_key, value: unknown) => {
    if (value === null || typeof value !== 'object') return value;
    return Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)));
  });
}

/** Tells whether a file was left out for its size. */
export function isTooLarge(given: Reason | null): boolean {
  return given?.code === 'fileTooLarge' || given?.code === 'eprintTooLarge';
}

export function describeRule({ type, accept, value }: z.infer<typeof rule>): string {
  return `${accept ? 'Include' : 'Exclude'} ${RULE_SUBJECTS[type]} ${value}`;
}

/** Returns the amount of a quota, such as "20 pages". */
export function describeQuota({ quota, limit }: ReasonOf<'quota'>): string {
  if (quota === 'pages') return formatCount(limit, 'page');
  return quota === 'bytes' ? formatBytes(limit) : formatDuration(limit);
}

/** Says what is wrong with a certificate, without the remedy. */
export function describeCertificate({ host, fault }: ReasonOf<'certificate'>): string {
  return `The certificate of ${host} ${CERTIFICATE_FAULTS[fault]}.`;
}

export function describeReason(given: Reason): string {
  switch (given.code) {
    case 'rule':
      return describeRule(given.rule);
    case 'typeRule':
      return `${describeRule(given.rule)} (it is ${given.mime ?? 'of no stated type'})`;
    case 'pathTooLong':
      return `More than ${given.limit} parts in its path`;
    case 'beyondDepth':
      return `More than ${formatCount(given.limit, 'link')} from the seed`;
    case 'fileTooLarge':
      return `Larger than ${formatBytes(given.limit)}`;
    case 'eprintTooLarge':
      return `Larger than ${formatBytes(given.limit)}, the most that is read`;
    case 'quota':
      return `It reached its limit of ${describeQuota(given)}.`;
    case 'trap':
      return `${TRAP_NAMES[given.trap]} was left. Suggested rule: exclude ${given.pattern}`;
    case 'sampled':
      return `Addresses like ${given.family} kept bringing nothing new, so only a sample was taken.`;

    case 'status':
      return `${given.host} answers ${`${given.status} ${given.phrase}`.trim()}.`;
    case 'importedStatus':
      return `The site answered ${given.status}.`;
    case 'robots':
      return `The robots.txt of ${given.host} does not allow this address.`;
    case 'robotsError': {
      const finding = `${given.origin}/robots.txt answers with error ${given.status}`;
      return `${finding}, so nothing there may be captured. Try again later.`;
    }
    case 'robotsDropped': {
      const remedy = 'If the site opens in a browser, set the seed to ignore robots.txt.';
      return `The request for ${given.origin}/robots.txt is broken off, so nothing there may be captured. ${remedy}`;
    }
    case 'longPause':
      return `${given.host} asks for a pause of ${formatDuration(given.ms)}. Resume the capture after that.`;
    case 'hostSilent':
      return `${given.host} stopped answering. Resume the capture when it is back.`;
    case 'shutOut': {
      const how =
        given.by === 'refusal' ? 'refuses page after page' : 'answers with the same challenge page again and again';
      return `${given.place} has blocked the capture: it ${how}. Resume later, or capture with a longer delay.`;
    }
    case 'signInMissing':
      return `This computer holds no sign-in for ${given.host}. Sign in, and resume the capture.`;
    case 'signInLapsed':
      return `${given.host} no longer accepts your sign-in. Sign in again, and resume the capture.`;

    case 'dns':
      return `No host named ${given.host} was found. Check the spelling and your connection.`;
    case 'unreachable':
      return `${given.host} does not answer (${given.error}). Check the address, or try again later.`;
    case 'tls':
      return `No secure connection to ${given.host} could be made. Try its http:// address.`;
    case 'outdatedTls':
      return `${given.host} offers only outdated encryption, which browsers refuse. ${TRUST_REMEDY}`;
    case 'malformed': {
      const finding = `${given.host} sends an answer that browsers cannot read: ${RESPONSE_FAULTS[given.fault]}`;
      return `${finding}. Check the address, or tell the site’s owner.`;
    }
    case 'certificate':
      return `${describeCertificate(given)} ${TRUST_REMEDY}`;
    case 'proxyUnreachable':
      return `Your proxy ${given.proxy} cannot be reached (${given.error}). Check the proxy settings.`;
    case 'proxyRefused': {
      const remedy =
        given.status === 407 ? 'Give it your user name and password.' : 'Check the address and the proxy settings.';
      return `Your proxy ${given.proxy} refused to connect to ${given.host} (${given.status}). ${remedy}`;
    }
    case 'stalled':
      return `${given.host} was silent for ${given.seconds} s. Try again later.`;
    case 'trickle':
      return `${given.host} sent less than ${given.rate} bytes a second. Try again later.`;
    case 'disconnected':
      return `${given.host} broke off its answer (${given.error}). Try again later.`;
    case 'partialBody':
      return `${given.host} sent only a part of the file. Try again later.`;
    case 'ownPort':
      return `${given.host} is Stillweb itself, which is never captured.`;
    case 'privateAddress':
      return `${given.host} is on a private network, which a public site may not reach.`;
    case 'cutShort':
      return `It was cut short: ${describeReason(given.failure)}`;
    case 'visitFailed':
      return `The page is stored, but not all that it loads. ${given.detail}`;
    case 'truncated':
      return `Only its beginning was stored (${given.truncated}).`;

    case 'seedRedirected': {
      const remedy = 'Only that page was captured; add it as a seed to get more.';
      return `The seed redirects to ${given.url}, which is outside its scope. ${remedy}`;
    }
    case 'passedOver':
      return `The seed was passed over, since ${PASSED_OVER_WORDS[given.why]}.`;
    case 'siteMoved':
      return `The site has moved to ${given.url}, so only that page was captured. Capture the new address.`;
    case 'onlyLogIn':
      return `${given.host} shows nothing without a log-in. Sign in, and resume the capture.`;
    case 'linksLeftAlone': {
      const what = 'left alone, since following could change the site';
      return `${formatCount(given.count, 'link was', 'links were')} ${what}. The findings list them, and can fetch them.`;
    }
    case 'sessionIds': {
      const remedy = `Suggested rule: ignore the parameter ${given.parameter}`;
      return `Addresses on ${given.host} carry a session ID, so each page was taken once. ${remedy}`;
    }
    case 'someRefused':
      return `${given.host} refused several pages in a row, while it still gave others.`;
    case 'endlessStream':
      return `${given.url} is a stream without end; its beginning was captured.`;
    case 'budgetSpent':
      return `${given.url} had more to show when its budget for ${given.budget} ran out.`;
    case 'tooManySitemaps':
      return `The site has more than ${given.limit} sitemaps; only those were read.`;
    case 'tooManyRequests':
      return `${given.url} made more than ${given.limit} requests.`;
    case 'tooManySegments':
      return `The stream ${given.url} has more than ${given.limit} segments; only those were captured.`;
    case 'tooManyCombinations':
      return `The form that leads to ${given.url} has more than ${given.limit} combinations; only those were tried.`;

    case 'message':
    case 'format1':
      return given.text;
    default:
      return FIXED[given.code];
  }
}
