import { STATUS_CODES } from 'node:http';
import { withoutFragment } from '../../shared/url/address.ts';
import { extractContent } from '../crawl/extract/content.ts';
import { type Extraction, extraction } from '../crawl/extract/reference.ts';
import { isHtmlType } from '../markup/html.ts';
import { type Fields, type HttpHead, mimeOf, redirectTarget } from '../warc/http-head.ts';

/** A page with less text than this has nothing of its own to say. */
const LITTLE_TEXT = 200;

export interface FetchedResponse {
  url: string;
  status: number;
  head: HttpHead;
  /** This is empty for a page that is not HTML. */
  content: Buffer;
}

export interface Page extends FetchedResponse, Extraction {
  /** This is the target of the page's redirect or refresh. */
  leadsTo: string | undefined;
}

export function isHtml(fields: Fields): boolean {
  return isHtmlType(mimeOf(fields.get('content-type')) ?? 'text/html');
}

export function hasLittleText({ text }: Extraction): boolean {
  return text.replace(/\s+/g, ' ').length < LITTLE_TEXT;
}

export function pageOf(response: FetchedResponse): Page {
  const { url, status, head, content } = response;
  if (status >= 300) return { ...response, ...extraction([]), leadsTo: redirectTarget(head, url) };
  const contentType = head.fields.get('content-type');
  const found = extractContent(content, { url, format: 'html', contentType, searchTerms: [] });
  const refresh = found.references.find((other) => other.kind === 'redirect' && withoutFragment(other.url) !== url);
  return { ...response, ...found, leadsTo: hasLittleText(found) ? refresh?.url : undefined };
}

/** Describes the fault if the response is not the page itself. */
export function faultOf({ status }: FetchedResponse): string | undefined {
  if (status < 300) return undefined;
  if (status < 400) return 'Redirects to something that is not a web page';
  if (status === 401) return 'Asks for a user name and password (401)';
  return `${STATUS_CODES[status] ?? 'Error'} (${status})`;
}
