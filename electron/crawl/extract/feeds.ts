import { extractHtml } from './html.ts';
import { readMarkup } from '../../markup/markup.ts';
import {
  type Extraction,
  extraction,
  type Mention,
  mentionsOf,
  type Reference,
  type ReferenceKind,
  resolveMentions,
  resolveUrl,
} from './reference.ts';

/** Lists, as `parent/element`, the elements whose text is an address. */
const TEXT_KINDS = new Map<string, ReferenceKind>([
  ['url/loc', 'listed'],
  ['sitemap/loc', 'sitemap'],
  ['item/link', 'link'],
  ['item/guid', 'guessedLink'],
  ['channel/link', 'link'],
  ['image/url', 'embed'],
  ['feed/logo', 'embed'],
  ['feed/icon', 'embed'],
]);
const HOLDS_HTML = /^(?:description|encoded|content|summary)$/;

/** Reads sitemaps and their indexes, RSS and Atom. Other XML yields its style sheet. */
export function extractXml(xml: string, url: string): Extraction {
  const found: Reference[][] = [];
  const path: string[] = [];
  const bases: string[] = [];
  const add = (mentions: Mention[]) => found.push(resolveMentions(mentions, bases.at(-1) ?? url));
  let text = '';
  let scripted = false;
  readMarkup(xml, true, {
    open(qualified, attributes) {
      const name = qualified.slice(qualified.indexOf(':') + 1);
      path.push(name);
      bases.push(resolveUrl(attributes['xml:base'] ?? '', bases.at(-1) ?? url) ?? url);
      text = '';
      scripted ||= name === 'script';
      if (name === 'link' && attributes.rel !== 'self') {
        add(mentionsOf(path[0] === 'urlset' ? 'listed' : 'link', [attributes.href]));
      }
      // A podcast's episodes are pages of their own, to which the scope applies.
      if (name === 'enclosure' || name === 'content') add(mentionsOf('link', [attributes.url]));
      if (name === 'thumbnail' || name === 'image') add(mentionsOf('embed', [attributes.url ?? attributes.href]));
    },
    text(piece) {
      text += piece;
    },
    close() {
      const kind = TEXT_KINDS.get(path.slice(-2).join('/'));
      const name = path.pop() ?? '';
      if (kind && (name !== 'guid' || /^\s*https?:/.test(text))) add(mentionsOf(kind, [text.trim()]));
      if (HOLDS_HTML.test(name) && text.includes('<')) {
        const { references } = extractHtml(text, { url: bases.at(-1) ?? url, charset: 'utf-8', searchTerms: [] });
        found.push(references.filter(({ kind }) => kind === 'link' || kind === 'embed'));
      }
      bases.pop();
      text = '';
    },
    instruction(instruction) {
      const sheet = instruction.match(/^xml-stylesheet.*href\s*=\s*["']([^"']*)/s)?.[1];
      add(mentionsOf('embed', [sheet]));
      scripted ||= sheet !== undefined && /xsl/i.test(instruction);
    },
  });
  const references = found.flat();
  for (const reference of references) if (/link/i.test(reference.kind)) reference.context = 'feed';
  return extraction(references, { scripted });
}

/** A sitemap may be a plain list of addresses. */
export function listMentions(text: string): Mention[] {
  return mentionsOf('listed', text.match(/^https?:\/\/\S+/gm) ?? []);
}
