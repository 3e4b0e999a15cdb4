/** Returns the address without its scheme, and with its letters unescaped. */
export function readableUrl(url: string): string {
  const short = url.replace(/^https?:\/\//, '');
  try {
    return decodeURI(short);
  } catch {
    return short;
  }
}

export function nameOfSite({ name, url }: { name: string; url: string }): string {
  return name || readableUrl(url);
}
