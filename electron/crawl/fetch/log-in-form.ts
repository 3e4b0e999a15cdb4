// Recognizes a site that shows nothing but its log-in form.
import { afterHost } from '../../../shared/url/address.ts';

const PASSWORD_FIELD = /<input\b[^>]{0,500}\btype\s*=\s*["']?password/i;
const LOG_OUT_LINK = /<(?:a|form)\b[^>]{0,500}(?:log-?out|sign-?out|abmeld)/i;
export const LOG_IN_ADDRESS = /log-?[io]n|sign-?[io]n|\bsso\b|\bauth|\bidp\b|anmeld/i;
/** A log-in form links to such pages, which anyone may see. */
const BESIDE_FORM =
  /passw|forgot|reset|regist|sign-?up|account|help|support|privacy|datenschutz|terms|legal|impr|about|contact|cookie|accessib/i;
/** A page with more words than this has something to say beside its form. */
const MAX_WORDS = 120;

/** A page that offers to log out asks for a password only to change or confirm it. */
export function asksToLogIn(html: string): boolean {
  return PASSWORD_FIELD.test(html) && !LOG_OUT_LINK.test(html);
}

/** Returns as much of a page's markup as `asksToLogIn` needs. */
export function logInMarkupOf(html: string): string {
  return [PASSWORD_FIELD, LOG_OUT_LINK].map((pattern) => html.match(pattern)?.[0] ?? '').join('>');
}

export function wasSentToLogIn(first: string, last: string): boolean {
  return LOG_IN_ADDRESS.test(last) && !LOG_IN_ADDRESS.test(first);
}

/** Tells whether a page is a log-in form, rather than a page with a log-in box. `first` is the address requested. */
export function isLogInForm(first: string, { url, text }: { url: string; text: string }, html: string): boolean {
  return asksToLogIn(html) && (wasSentToLogIn(first, url) || text.split(/\s+/).length <= MAX_WORDS);
}

/** Tells whether an address belongs to the pages around a log-in form, and so is none of the site's content. */
export function isBesideLogIn(url: string): boolean {
  return BESIDE_FORM.test(afterHost(url)) || LOG_IN_ADDRESS.test(afterHost(url));
}
