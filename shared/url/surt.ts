// Builds SURTs, Heritrix's sort-friendly form of an address, in which a prefix names a domain, a host or a folder.

const PARTS = /^(\w+:\/\/)(?:([^/?#]*)@)?(\[[^\]]*\]|[^/:?#]*)(:\d+)?(.*)$/s;

/** `http://www.example.org/a` becomes `http://(org,example,www,)/a`. */
export function toSurt(address: string): string {
  const [, scheme, user, host = '', port = '', rest] = address.match(PARTS) ?? [];
  if (!scheme) return address;
  const isNumber = /^[\d.]+$|^\[/.test(host);
  const name = isNumber ? host : `${host.toLowerCase().replace(/\.$/, '').split('.').reverse().join(',')},`;
  return `${scheme.toLowerCase()}(${name}${port}${user === undefined ? '' : `@${user}`})${rest}`;
}

function asHttp(surt: string): string {
  return surt.replace(/^https:/, 'http:');
}

/** Opens a bare host name to its subdomains. An IP address stays closed, since 10.0.0.1 is not 10.0.0.12. */
function openEnded(surt: string): string {
  return surt.replace(/^([^)]*,)\)$/, '$1');
}

/** Returns the prefix that an address implies: its folder, or with no path at all its whole domain. */
export function impliedPrefix(address: string): string {
  const surt = asHttp(toSurt(address.replace(/[?#].*/s, '')));
  return surt.includes(')/') ? surt.slice(0, surt.lastIndexOf('/') + 1) : openEnded(surt);
}

/** A plain address is taken literally, or excluding `example.org/private` would exclude the whole site. */
export function prefixOf(typed: string): string | undefined {
  const rest = typed.replace(/^\+?\s*(?:https?:\/\/)?/i, '');
  if (/^\(|^[^/]*,/.test(rest))
    return `http://(${rest.replace(/^\(?([^)]*)/, (_all, name: string) => name.toLowerCase())}`;
  const url = URL.parse(`${/^\+?\s*https:/i.test(typed) ? 'https' : 'http'}://${rest}`);
  if (!url) return undefined;
  return openEnded(asHttp(toSurt(/[/?]/.test(rest) ? url.href : url.origin)));
}

/** `prefix` is a SURT, with or without its scheme, or a plain address. `http` and `https` count alike. */
export function hasSurtPrefix(address: string, prefix: string): boolean {
  const start = prefixOf(prefix);
  return start !== undefined && asHttp(toSurt(address)).startsWith(start);
}
