// Builds the key by which CDX files are sorted, as pywb and the Wayback Machine make it: `org,example)/a?b=c`.

const PARTS =
  /^(?:https?:\/\/(?=https?:\/\/))*([a-z][a-z\d+.-]*):\/\/(?:[^/?#]*@)?(\[[^\]]*\]|[^/?#:]*)(?::(\d*))?([^?#]*)\??([^#]*)/i;
const DEFAULT_PORTS: Record<string, string> = { http: '80', https: '443' };
const SESSION_IN_PATH = /\/\((?:(?:[a-z]\([\da-z]{24}\))+|[\da-z]{24})\)(?=\/[^?]+\.aspx)/;
const SESSIONS_IN_QUERY = [
  /(?:jsessionid|phpsessid|sid)=[\da-z]{32}(?:&|$)/,
  /aspsessionid[a-z]{8}=[a-z]{24}(?:&|$)/,
  /cfid=[^&]{1,100}&cftoken=[^&]+(?:&|$)/,
];

/** Undoes escapes until none is left, in one pass. The result has a character for each byte. */
function unescaped(text: string): string {
  const bytes: string[] = [];
  for (const byte of new TextEncoder().encode(text)) {
    bytes.push(String.fromCharCode(byte));
    while (bytes.at(-3) === '%' && /^[\da-f]{2}$/i.test(bytes.slice(-2).join(''))) {
      bytes.push(String.fromCharCode(Number.parseInt(bytes.splice(-3).slice(1).join(''), 16)));
    }
  }
  return bytes.join('');
}

function escaped(bytes: string): string {
  return bytes.replace(/[^!"$&-~]/g, (byte) => `%${byte.charCodeAt(0).toString(16).padStart(2, '0')}`).toLowerCase();
}

function hostKey(given: string): string {
  const host = /[^\0-\x7f]/.test(given) ? (URL.parse(`http://${given}`)?.hostname ?? given) : given;
  const labels = escaped(unescaped(host.replace(/^\[|\]$/g, '')))
    .replace(/^www\d*\./, '')
    .split('.');
  return labels.filter(Boolean).reverse().join(',');
}

function pathKey(path: string): string {
  const segments: string[] = [];
  for (const segment of unescaped(path).split('/')) {
    if (segment === '..') segments.pop();
    else if (segment !== '' && segment !== '.') segments.push(segment);
  }
  return escaped(`/${segments.join('/')}`).replace(SESSION_IN_PATH, '');
}

function queryKey(query: string): string {
  const kept = SESSIONS_IN_QUERY.reduce((rest, session) => rest.replace(session, ''), escaped(unescaped(query)));
  // Parameters sort by name first, so the equals sign has to sort before every other character.
  const sorted = kept
    .split('&')
    .map((parameter) => parameter.replace('=', '\0'))
    .sort();
  return kept && `?${sorted.join('&').replaceAll('\0', '=')}`;
}

export function indexKey(address: string): string {
  const [, scheme = '', host, port, path = '', query = ''] = address.trim().match(PARTS) ?? [];
  if (!host || scheme === 'filedesc') return address.replace(/\s/g, encodeURIComponent);
  const ownPort = port && port !== DEFAULT_PORTS[scheme.toLowerCase()] ? `:${port}` : '';
  return `${hostKey(host)}${ownPort})${pathKey(path)}${queryKey(query)}`;
}
