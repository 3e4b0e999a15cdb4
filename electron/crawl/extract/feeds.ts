import { extractHtml } from './html.ts';
import { readMarkup } from './markup.ts';
import {
  type Extraction,
  extraction,
  type Mention,
  mentionsOf,
  type ReferenceKind,
  resolveMentions,
} from './reference.ts';

/** By `parent/element`, the elements whose text is an address. */
const TEXT_KINDS = new Map<string, ReferenceKind>([
  ['url/loc', 'listed'],
  ['sitemap/loc', 'sitemap'],
  ['item/link', 'link'],
  ['channel/link', 'link'],
  ['image/url', 'embed'],
  ['feed/logo', 'embed'],
  ['feed/icon', 'embed'],
]);
const HOLDS_HTML = /^(?:description|encoded|content|summary)$/;

/** Reads sitemaps and their indexes, RSS and Atom. Other XML yields its style sheet. */
export function extractXml(xml: string, url: string): Extraction {
  const mentions: Mention[] = [];
  const path: string[] = [];
  let text = '';
  let scripted = false;
  readMarkup(xml, true, {
    open(qualified, attributes) {
      const name = qualified.slice(qualified.indexOf(':') + 1);
      path.push(name);
      text = '';
      scripted ||= name === 'script';
      if (name === 'link' && attributes.rel !== 'self') {
        mentions.push(...mentionsOf(path[0] === 'urlset' ? 'listed' : 'link', [attributes.href]));
      }
      // A podcast's episodes are pages of their own, to which the scope applies.
      if (name === 'enclosure' || name === 'content') mentions.push(...mentionsOf('link', [attributes.url]));
      if (name === 'thumbnail' || name === 'image')
        mentions.push(...mentionsOf('embed', [attributes.url ?? attributes.href]));
    },
    text(piece) {
      text += piece;
    },
    close() {
      const kind = TEXT_KINDS.get(path.slice(-2).join('/'));
      const name = path.pop() ?? '';
      if (kind) mentions.push(...mentionsOf(kind, [text.trim()]));
      if (HOLDS_HTML.test(name) && text.includes('<')) {
        const { references } = extractHtml(text, { url, charset: 'utf-8', searchTerms: [] });
        for (const link of references) if (link.kind === 'link') mentions.push({ ...link, text: link.url });
      }
      text = '';
    },
    instruction(instruction) {
      const sheet = instruction.match(/^xml-stylesheet.*href\s*=\s*["']([^"']*)/s)?.[1];
      mentions.push(...mentionsOf('embed', [sheet]));
      scripted ||= sheet !== undefined && /xsl/i.test(instruction);
    },
  });
  return extraction(resolveMentions(mentions, url), { scripted });
}

/** A sitemap may be a plain list of addresses. */
export function listMentions(text: string): Mention[] {
  return mentionsOf('listed', text.match(/^https?:\/\/\S+/gm) ?? []);
}
