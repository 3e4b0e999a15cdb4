import '@exodus/bytes/encoding.js';
import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js';
import type { Reason } from '../../../shared/reasons.ts';
import { isRoute, isWebUrl, MAX_URL_LENGTH, withoutFragment } from '../../../shared/url/address.ts';
import type { Fingerprint } from './fingerprint.ts';
import type { LinkContext } from './link-context.ts';
import type { Phrases } from './phrases.ts';

export const REFERENCE_KINDS = [
  'link',
  'form',
  'redirect',
  /** The address is named in a sitemap. */
  'listed',
  'embed',
  'frame',
  'sitemap',
  /** The text was read out of a script or data attribute, so it may be no address at all. */
  'guessedLink',
  'guessedEmbed',
] as const;
export type ReferenceKind = (typeof REFERENCE_KINDS)[number];

export interface Reference {
  url: string;
  kind: ReferenceKind;
  /** This is what the link says to a reader. */
  label?: string;
  /** The markup itself says that following the link changes something. */
  acts?: boolean;
  context?: LinkContext;
  /** This is true if address and label are known to do no harm, even for a visitor who is signed in. */
  isHarmless?: boolean;
}

/** A mention is a reference as the document spells it, before it is resolved. */
export type Mention = Omit<Reference, 'url'> & { text: string };

export interface Extraction {
  references: Reference[];
  title: string;
  text: string;
  /** This is true if a script of any kind could run in the document. */
  scripted: boolean;
  /** This is true if the page asks robots not to index it, or not to follow its links. */
  noindex?: boolean;
  /** Describes the limits that were reached. */
  notes: (Reason | string)[];
  /** The worker adds these to a page's extraction. */
  phrases?: Phrases;
  fingerprint?: Fingerprint;
}

export function extraction(references: Reference[], rest: Partial<Extraction> = {}): Extraction {
  return { references, title: '', text: '', scripted: false, notes: [], ...rest };
}

/** Returns the encoding in which a document's addresses and forms are sent. */
export function outputEncoding(charset: string): string {
  return /^(?:utf-16|replacement)/i.test(charset) ? 'utf-8' : charset;
}

/** Resolves as browsers do: the path is escaped as UTF-8, but the query in the document's own encoding. */
export function resolveUrl(text: string, base: string, charset = 'utf-8'): string | undefined {
  if (text.length > MAX_URL_LENGTH) return undefined;
  const encoded = text.replace(/^([^?#]*\?)([^#]*)/, (_whole, before: string, query: string) => {
    const encode = (run: string) => percentEncodeAfterEncoding(outputEncoding(charset), run, ` "#'<>`);
    return before + query.replace(/[^\0-\x7f]+/g, encode);
  });
  const url = URL.parse(encoded, base);
  if (!url || !isWebUrl(url)) return undefined;
  if (url.username || url.password) Object.assign(url, { username: '', password: '' });
  return isRoute(url.hash) ? url.href : withoutFragment(url.href);
}

export function resolveMentions(mentions: Mention[], base: string, charset?: string): Reference[] {
  const resolved = new Map<string, string | undefined>();
  const references = new Map<string, Reference>();
  for (const { text, kind, label, acts, context } of mentions) {
    // An index names a few pages thousands of times, each time with another fragment.
    const target = /#[^/!]/.test(text) ? withoutFragment(text) : text;
    if (target.trim() === '' && kind !== 'redirect') continue;
    if (!resolved.has(target)) resolved.set(target, resolveUrl(target, base, charset));
    const url = resolved.get(target);
    // A link to a place on a page is no command, whatever it says.
    const said = target === text ? label : undefined;
    if (url) references.set(`${kind} ${url} ${said} ${acts} ${context}`, { url, kind, label: said, acts, context });
  }
  return [...references.values()];
}

export function mentionsOf(kind: ReferenceKind, texts: Iterable<string | undefined>): Mention[] {
  return [...texts].flatMap((text) => (text ? [{ text, kind }] : []));
}
