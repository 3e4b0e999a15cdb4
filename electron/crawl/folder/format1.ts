// Format 1 stored sentences where later formats store codes. Only this module knows those sentences.
// They are spelled out here, so that rewording a reason cannot change how an old archive is read.
import type { Rule } from '../../../shared/api/settings.ts';
import { formatBytes } from '../../../shared/quantities.ts';
import type { CertificateFault, Reason, SimpleReason, Trap } from '../../../shared/reasons.ts';

type Parser = (...parts: string[]) => SimpleReason;

const RULE_TYPES: Record<string, Rule['type']> = {
  'addresses that start with': 'surt',
  'the host': 'host',
  'the domain': 'domain',
  'addresses that match': 'regex',
  'files that end in': 'extension',
  'files of the type': 'mime',
};

const TRAPS: Record<string, Trap> = {
  'A path that repeats itself': 'repeatingPath',
  'A calendar with nothing in it': 'emptyCalendar',
  'A numbered list that never ends': 'endlessSequence',
  'A page with a new session ID at each visit': 'sessionVariants',
  'A redirect loop': 'redirectLoop',
  'A chain of redirects that never ends': 'redirectChain',
  'A file that embeds itself without end': 'embedChain',
};

const CERTIFICATE_FAULTS: Record<string, CertificateFault> = {
  'has expired': 'expired',
  'is not valid yet': 'notYetValid',
  'was made out for another site': 'otherHost',
  'is self-signed': 'selfSigned',
  'does not come from an authority that this computer trusts': 'untrusted',
};

/** These were the ends of findings' IDs, by the finding's kind. */
const FINDING_GROUPS = new Map([
  ['errorPage are error pages that answer 200', ''],
  ['plugIn need a plug-in', ''],
  ['replay do not load in replay', 'failure'],
  ['replay show less in replay', 'loss'],
]);

/** Each placeholder of a sentence stands for one of these patterns. */
const PLACEHOLDERS: Record<string, string> = {
  word: String.raw`(\S+)`,
  text: '(.*)',
  number: String.raw`(\d[\d,]*(?:\.\d+)?)`,
  bytes: String.raw`(\d+(?:\.\d)? [KMGT]?B)`,
  duration: String.raw`(\d+ (?:s|min \d+ s|h \d+ min))`,
};

const BYTE_UNITS = ['B', 'KB', 'MB', 'GB', 'TB'];
const UNIT_MS: Record<string, number> = { s: 1000, min: 60_000, h: 3_600_000 };

function parseNumber(text: string): number {
  return Number(text.replaceAll(',', ''));
}

/** The sentence held a rounded size, so this returns one that is rounded to the same. */
function parseBytes(text: string): number {
  const [amount, unit = ''] = text.split(' ');
  const bytes = Math.round(Number(amount) * 1000 ** BYTE_UNITS.indexOf(unit));
  // "1000 KB" was a size just below one megabyte.
  return formatBytes(bytes) === text ? bytes : bytes - 1;
}

function parseDuration(text: string): number {
  let ms = 0;
  for (const [, amount, unit = ''] of text.matchAll(/(\d+) (\w+)/g)) ms += Number(amount) * (UNIT_MS[unit] ?? 0);
  return ms;
}

function sentence(template: string, parse: Parser): { pattern: RegExp; parse: Parser } {
  const escaped = template.replace(/[.()]/g, String.raw`\$&`);
  const source = escaped.replace(/<(\w+)>/g, (_all, name: string) => PLACEHOLDERS[name] ?? '');
  return { pattern: new RegExp(`^${source}$`, 's'), parse };
}

function typeRule(value: string, mime: string | null): SimpleReason {
  return { code: 'typeRule', rule: { type: 'mime', accept: false, value }, mime };
}

const SENTENCES = [
  sentence('<word> answers <number> <text>.', (host, status, phrase) => {
    return { code: 'status', host, status: Number(status), phrase };
  }),
  sentence('<word> answers <number>.', (host, status) => {
    return { code: 'status', host, status: Number(status), phrase: '' };
  }),
  sentence('It reached its limit of <number> pages?.', (limit) => {
    return { code: 'quota', quota: 'pages', limit: parseNumber(limit) };
  }),
  sentence('It reached its limit of <bytes>.', (limit) => {
    return { code: 'quota', quota: 'bytes', limit: parseBytes(limit) };
  }),
  sentence('It reached its limit of <duration>.', (limit) => {
    return { code: 'quota', quota: 'time', limit: parseDuration(limit) };
  }),
  sentence('Exclude files of the type <text> (it is of no stated type)', (value) => typeRule(value, null)),
  sentence('Exclude files of the type <text> (it is <text>)', typeRule),
  ...Object.entries(RULE_TYPES).map(([subject, type]) =>
    sentence(`Exclude ${subject} <text>`, (value) => ({ code: 'rule', rule: { type, accept: false, value } })),
  ),
  sentence('More than <number> parts in its path', (limit) => ({ code: 'pathTooLong', limit: Number(limit) })),
  sentence('Larger than <bytes>', (limit) => ({ code: 'fileTooLarge', limit: parseBytes(limit) })),
  sentence('Larger than <bytes>, the most that is read', (limit) => {
    return { code: 'eprintTooLarge', limit: parseBytes(limit) };
  }),
  sentence('An e-prints seed takes only pages and documents', () => ({ code: 'onlyDocuments' })),
  sentence('It looks as if it buys, deletes, sends or logs out.', () => ({ code: 'harmful' })),
  sentence('It was judged in an earlier harvest.', () => ({ code: 'alreadyJudged' })),
  ...Object.entries(TRAPS).map(([name, trap]) =>
    sentence(`${name} was left. Suggested rule: exclude <text>`, (pattern) => ({ code: 'trap', trap, pattern })),
  ),

  sentence('The robots.txt of <word> does not allow this address.', (host) => ({ code: 'robots', host })),
  sentence(
    '<word>/robots.txt answers with error <number>, so nothing there may be captured. Try again later.',
    (origin, status) => ({ code: 'robotsError', origin, status: Number(status) }),
  ),
  sentence('<word> asks for a pause of <duration>. Resume the capture after that.', (host, pause) => {
    return { code: 'longPause', host, ms: parseDuration(pause) };
  }),
  sentence('<word> stopped answering. Resume the capture when it is back.', (host) => ({ code: 'hostSilent', host })),
  sentence(
    '<word> has blocked the capture: it refuses page after page. Resume later, or capture with a longer delay.',
    (place) => ({ code: 'shutOut', place, by: 'refusal' }),
  ),
  sentence(
    '<word> has blocked the capture: it answers with the same challenge page again and again. ' +
      'Resume later, or capture with a longer delay.',
    (place) => ({ code: 'shutOut', place, by: 'challenge' }),
  ),
  sentence('This computer holds no sign-in for <word>. Sign in, and resume the capture.', (host) => {
    return { code: 'signInMissing', host };
  }),
  sentence('<word> no longer accepts your sign-in. Sign in again, and resume the capture.', (host) => {
    return { code: 'signInLapsed', host };
  }),

  sentence('No host named <word> was found. Check the spelling and your connection.', (host) => {
    return { code: 'dns', host };
  }),
  sentence('<word> does not answer (<word>). Check the address, or try again later.', (host, error) => {
    return { code: 'unreachable', host, error };
  }),
  sentence('No secure connection to <word> could be made. Try its http:// address.', (host) => ({ code: 'tls', host })),
  ...Object.entries(CERTIFICATE_FAULTS).map(([words, fault]) =>
    sentence(
      `The certificate of <word> ${words}. ` +
        'If you trust the site, switch off the certificate check for this seed (--insecure).',
      (host) => ({ code: 'certificate', host, fault }),
    ),
  ),
  sentence('Your proxy <word> cannot be reached (<word>). Check the proxy settings.', (proxy, error) => {
    return { code: 'proxyUnreachable', proxy, error };
  }),
  sentence('Your proxy <word> refused to connect to <word> (<number>). <text>', (proxy, host, status) => {
    return { code: 'proxyRefused', proxy, host, status: Number(status) };
  }),
  sentence('Your proxy setting is not an address. Write it like http://proxy.example.org:3128', () => {
    return { code: 'badProxySetting' };
  }),
  sentence('<word> was silent for <number> s. Try again later.', (host, seconds) => {
    return { code: 'stalled', host, seconds: Number(seconds) };
  }),
  sentence('<word> broke off its answer (<text>). Try again later.', (host, error) => {
    return { code: 'disconnected', host, error };
  }),
  sentence('<word> sent only a part of the file. Try again later.', (host) => ({ code: 'partialBody', host })),
  sentence('<word> is Stillweb itself, which is never captured.', (host) => ({ code: 'ownPort', host })),
  sentence('<word> is on a private network, which a public site may not reach.', (host) => {
    return { code: 'privateAddress', host };
  }),
  sentence('The page is stored, but not all that it loads. <text>', (detail) => ({ code: 'visitFailed', detail })),

  sentence('Its content is in an earlier WARC file. Import that file too.', () => ({ code: 'originalNotImported' })),
  sentence('Only a part of it was captured.', () => ({ code: 'importedPart' })),
  sentence('The site answered <number>.', (status) => ({ code: 'importedStatus', status: Number(status) })),

  sentence(
    'The seed redirects to <word>, which is outside its scope. ' +
      'Only that page was captured; add it as a seed to get more.',
    (url) => ({ code: 'seedRedirected', url }),
  ),
  sentence(
    'Addresses on <word> carry a session ID, so each page was taken once. Suggested rule: ignore the parameter <word>',
    (host, parameter) => ({ code: 'sessionIds', host, parameter }),
  ),
  sentence('<word> refused several pages in a row, while it still gave others.', (host) => {
    return { code: 'someRefused', host };
  }),
  sentence('<word> is a stream without end; its beginning was captured.', (url) => ({ code: 'endlessStream', url })),
  sentence('<word> had more to show when its budget for <text> ran out.', (url, budget) => {
    return { code: 'budgetSpent', url, budget };
  }),
  sentence('The site has more than <number> sitemaps; only those were read.', (limit) => {
    return { code: 'tooManySitemaps', limit: Number(limit) };
  }),
  sentence('<word> made more than <number> requests.', (url, limit) => {
    return { code: 'tooManyRequests', url, limit: Number(limit) };
  }),
  sentence('The stream <word> has more than <number> segments; only those were captured.', (url, limit) => {
    return { code: 'tooManySegments', url, limit: Number(limit) };
  }),
  sentence(
    'The form that leads to <word> has more than <number> combinations; only those were tried.',
    (url, limit) => ({ code: 'tooManyCombinations', url, limit: Number(limit) }),
  ),
];

const CUT_SHORT = 'It was cut short: ';

function parseSentence(text: string): SimpleReason {
  for (const { pattern, parse } of SENTENCES) {
    const match = pattern.exec(text);
    if (match) return parse(...match.slice(1));
  }
  return { code: 'format1', text };
}

/** Returns the code for a sentence of format 1. An unknown sentence keeps its text under the code `format1`. */
export function upgradeReason(text: string): Reason {
  if (!text.startsWith(CUT_SHORT)) return parseSentence(text);
  return { code: 'cutShort', failure: parseSentence(text.slice(CUT_SHORT.length)) };
}

/** Returns a `knownGap` key without the sentence that format 1 put at its end. Any other key stays as it is. */
export function upgradeKnownGapKey(key: string): string {
  const [crawl, kind, seed, ...words] = key.split(' ');
  const text = words.join(' ');
  const reason = kind === 'trap' ? parseSentence(text) : undefined;
  const group = reason?.code === 'trap' ? `${reason.trap} ${reason.pattern}` : FINDING_GROUPS.get(`${kind} ${text}`);
  return group === undefined ? key : [crawl, kind, seed, group].join(' ').trim();
}
