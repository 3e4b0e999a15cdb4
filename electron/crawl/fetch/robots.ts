// Reads robots.txt as RFC 9309 has it, with the customary Crawl-delay and Sitemap lines.

/** RFC 9309 asks that at least 500 KiB be read. */
export const MAX_ROBOTS_BYTES = 600_000;
/** By RFC 9309, a site has no robots.txt if it takes more redirects than this. */
export const MAX_ROBOTS_REDIRECTS = 5;
const MAX_DELAY_SECONDS = 86_400;
const AGENT = 'Stillweb';

export interface Robots {
  allows(url: string): boolean;
  crawlDelayMs: number;
  sitemaps: string[];
}

interface PathRule {
  isAllowed: boolean;
  /** Holds the text between the wildcards. */
  pieces: string[];
  isAnchored: boolean;
  length: number;
}

interface Group {
  agents: string[];
  rules: PathRule[];
  delaySeconds?: number;
}

function escapeByte(byte: string): string {
  return `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
}

/** Normalizes a path whose characters each stand for a byte. Only a rule's own `*` and `$` are special. */
function normalized(path: string): string {
  return path.replace(/%[0-9a-f]{2}|[^!-~]|[*$"'<>`{}^|]/gi, (found) => {
    if (found.length === 1) return escapeByte(found);
    const character = String.fromCharCode(Number.parseInt(found.slice(1), 16));
    return /[\w.~-]/.test(character) ? character : found.toUpperCase();
  });
}

function pathRule(isAllowed: boolean, pattern: string): PathRule {
  const isAnchored = pattern.endsWith('$');
  const pieces = (isAnchored ? pattern.slice(0, -1) : pattern).split('*').map(normalized);
  return { isAllowed, pieces, isAnchored, length: pieces.join('*').length + Number(isAnchored) };
}

/** Each piece takes its earliest place, so no run of wildcards can cause backtracking. */
function covers({ pieces, isAnchored }: PathRule, path: string): boolean {
  const first = pieces[0] ?? '';
  if (!path.startsWith(first)) return false;
  if (pieces.length === 1) return !isAnchored || path === first;
  let end = first.length;
  for (const piece of pieces.slice(1)) {
    const start = path.indexOf(piece, end);
    if (start < 0) return false;
    end = start + piece.length;
  }
  return !isAnchored || path.endsWith(pieces.at(-1) ?? '');
}

function* recordsOf(content: Uint8Array): Generator<[key: string, value: string]> {
  const text = Buffer.from(content).toString('latin1', 0, MAX_ROBOTS_BYTES);
  for (const line of text.replace(/^\xef\xbb?\xbf?/, '').split(/[\r\n]+/)) {
    // trim() is avoided, since it would take the byte A0 off the end of a UTF-8 letter.
    const [, key, value] = line.match(/^[ \t]*([\w-]+)[ \t]*:[ \t]*([^#]*[^# \t])?/) ?? [];
    if (key) yield [key.toLowerCase(), value ?? ''];
  }
}

function readGroups(content: Uint8Array): { groups: Group[]; sitemaps: string[] } {
  const groups: Group[] = [];
  const sitemaps: string[] = [];
  let isNamingAgents = false;
  for (const [key, value] of recordsOf(content)) {
    if (key === 'user-agent' && !isNamingAgents) groups.push({ agents: [], rules: [] });
    const group = groups.at(-1);
    if (key === 'sitemap' && value) sitemaps.push(Buffer.from(value, 'latin1').toString());
    if (!group || !/^(?:user-agent|allow|disallow|crawl-delay)$/.test(key)) continue;
    isNamingAgents = key === 'user-agent';
    if (isNamingAgents) group.agents.push(value.toLowerCase().match(/^\*(?!\S)|^[a-z_-]*/)?.[0] ?? '');
    else if (key === 'crawl-delay') group.delaySeconds = Number(value) || 0;
    else if (value) group.rules.push(pathRule(key === 'allow', value));
  }
  return { groups, sitemaps };
}

export function parseRobots(origin: string, content: Uint8Array = new Uint8Array()): Robots {
  const { groups, sitemaps } = readGroups(content);
  const named = groups.filter(({ agents }) => agents.includes(AGENT.toLowerCase()));
  const ours = named.length > 0 ? named : groups.filter(({ agents }) => agents.includes('*'));
  // The longest rule decides, and of two that are as long, the one that allows.
  const rules = ours
    .flatMap((group) => group.rules)
    .sort((one, other) => other.length - one.length || Number(other.isAllowed) - Number(one.isAllowed));
  const delaySeconds = ours.reduce((longest, group) => Math.max(longest, group.delaySeconds ?? 0), 0);
  return {
    allows(address) {
      const url = new URL(address, origin);
      url.hash = '';
      const path = normalized(url.pathname + (url.search || (url.href.endsWith('?') ? '?' : '')));
      return path === '/robots.txt' || (rules.find((rule) => covers(rule, path))?.isAllowed ?? true);
    },
    crawlDelayMs: Math.min(delaySeconds, MAX_DELAY_SECONDS) * 1000,
    sitemaps,
  };
}
