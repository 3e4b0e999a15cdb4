/** A sentence about a page names other pages and files, which may be closed although the page itself is open. */
export function withoutClosedAddresses(text: string, allows: (url: string) => boolean): string {
  return text.replace(/https?:\/\/\S+?(?=[,.]?(?:\s|$))/g, (url) => (allows(url) ? url : 'a restricted address'));
}
