const SCHEME = /^[a-z][a-z\d+.-]*:/i;
const AUTHORITY = /^\/\/(?:[\w.~-]+|\[[\da-f:.]+\])(?::\d{1,5})?(?=[/?#]|$)/i;
const UNLAWFUL = /%(?![\da-f]{2})|[^\w%.~!$&'()*+,;=:@/?-]/giu;

function percentEncoded(text: string): string {
  return Buffer.from(text).toString('hex').toUpperCase().replace(/../g, '%$&');
}

/** Browsers leave `[`, `|` and a bare `%` in addresses. A schema's `anyURI` and a Link header want RFC 3986. */
export function strictUri(address: string): string {
  const scheme = address.match(SCHEME)?.[0] ?? '';
  const authority = address.slice(scheme.length).match(AUTHORITY)?.[0] ?? '';
  const [path = '', ...fragment] = address.slice(scheme.length + authority.length).split('#');
  const parts = fragment.length > 0 ? [path, fragment.join('#')] : [path];
  const rest = parts.map((part) => part.replace(UNLAWFUL, percentEncoded)).join('#');
  if (authority) return scheme + authority + rest;
  // The remainder must not be parsed as a scheme or a host.
  return scheme + rest.replace(scheme ? /^\/\// : /^\/\/|:/g, percentEncoded);
}

/** Returns an address as it is, and as it may have been before `strictUri` escaped it. */
export function uriSpellingsOf(address: string): string[] {
  const plain = address.replace(/%(?:5[B-E]|60|7[B-D])/gi, decodeURIComponent);
  return [...new Set([address, plain, plain.replaceAll('%25', '%')])];
}
