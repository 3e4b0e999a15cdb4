/** No address holds this word, and resolving leaves it as it is. */
const PLACEHOLDER = 'stillweb0kept0text';
const BEYOND_ASCII = /[^\0-\x7f]+/g;

/**
 * Resolves an address, and leaves its characters beyond ASCII for the browser to escape. Only the browser knows in
 * which encoding it reads a style sheet, and it writes a query in the encoding of the page.
 */
export function resolveUnescaped(address: string, base: string): string {
  // Resolving would take a style sheet's escapes for slashes.
  if (/^\/(?![/\\])/.test(address) && !address.includes('/.') && /^https?:/.test(base)) {
    return new URL(base).origin + address;
  }
  const kept = address.match(BEYOND_ASCII) ?? [];
  let count = 0;
  const { href } = new URL(
    address.replace(BEYOND_ASCII, () => `${PLACEHOLDER}${count++}x`),
    base,
  );
  return href.replace(new RegExp(`${PLACEHOLDER}(\\d+)x`, 'g'), (_, at: string) => kept[Number(at)] ?? '');
}
