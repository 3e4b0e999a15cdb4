// Heritrix's sort-friendly form of an address, in which a prefix names a domain, a host or a folder.

const PARTS = /^(\w+:\/\/)(?:([^/@]*)@)?(\[[^\]]*\]|[^/:?#]*)(:\d+)?(.*)$/s;

/** `http://www.example.org/a` becomes `http://(org,example,www,)/a`. */
export function toSurt(address: string): string {
  const [, scheme, user, host = '', port = '', rest] = address.match(PARTS) ?? [];
  if (!scheme) return address;
  const isNumber = /^[\d.]+$|^\[/.test(host);
  const name = isNumber ? host : `${host.toLowerCase().split('.').reverse().join(',')},`;
  return `${scheme.toLowerCase()}(${name}${port}${user === undefined ? '' : `@${user}`})${rest}`;
}

function asHttp(surt: string): string {
  return surt.replace(/^https:/, 'http:');
}

/** The prefix that an address implies: its folder, or with no path at all its whole domain. */
export function impliedPrefix(address: string): string {
  const surt = asHttp(toSurt(address));
  return surt.endsWith(')') ? surt.slice(0, -1) : surt.replace(/\?.*/s, '').replace(/[^/]*$/, '');
}

/** `prefix` is a SURT, with or without its scheme, or a plain address. `http` and `https` count alike. */
export function hasSurtPrefix(address: string, prefix: string): boolean {
  const whole = /^\w+:\/\//.test(prefix) ? prefix : `http://${/^[^/(]*,/.test(prefix) ? '(' : ''}${prefix}`;
  return asHttp(toSurt(address)).startsWith(whole.includes('://(') ? asHttp(whole) : impliedPrefix(whole));
}
