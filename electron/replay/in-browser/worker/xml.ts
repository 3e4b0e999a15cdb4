// Rewrites XHTML, SVG and other XML. wabac's own parser is for HTML, and would leave them ill-formed.
import { decodeHTMLStrict, decodeXML } from 'entities/decode';
import { HTMLRewriter } from 'wabac/rewrite/html';
import type { Rewriter } from 'wabac/rewrite/index';
import { attributeOf, rewriteMarkup, type StartTag, scriptKindOf } from '../rewriting/markup.ts';

const XHTML = 'http://www.w3.org/1999/xhtml';
const CONTENT_PART = /<!\[CDATA\[(.*?)]]>|<!--.*?-->|([^<]+)/gs;

function textOf(content: string): string {
  return content.replace(CONTENT_PART, (_, data?: string, text = '') => data ?? decodeXML(text as string));
}

function asCharacterData(text: string): string {
  return `<![CDATA[${text.replaceAll(']]>', ']]]]><![CDATA[>')}]]>`;
}

export function rewriteXml(xml: string, rewriter: Rewriter): string {
  rewriter.isCharsetUTF8 = true;
  const tags = new HTMLRewriter(rewriter);
  let hasWombat = false;

  function startTag(tag: StartTag): string | undefined {
    const isRoot = !hasWombat && tag.tagName === 'html' && attributeOf(tag, 'xmlns') === XHTML;
    hasWombat ||= isRoot;
    // A rewritten handler would need wombat.
    const attrs = tag.attrs.filter(({ name }) => hasWombat || !name.startsWith('on'));
    const isInstruction = tag.tagName.startsWith('?');
    const urlAttributes = { action: 'mp_', formaction: 'mp_', poster: 'im_', 'xlink:href': 'mp_' };
    tags.rewriteTagAndAttrs({ tagName: isInstruction ? 'link' : tag.tagName, attrs }, urlAttributes, rewriter);
    if (!isRoot) return undefined;
    return rewriteMarkup(rewriter.headInsertFunc(rewriter.url), { content: asCharacterData }).done;
  }

  function content(source: string, tag: StartTag): string {
    if (tag.tagName === 'style') return asCharacterData(rewriter.rewriteCSS(textOf(source)));
    const kind = scriptKindOf(attributeOf(tag, 'type'));
    if (!hasWombat || !kind) return source;
    const { baseUrl, prefix } = rewriter;
    return asCharacterData(rewriter.rewriteJS(textOf(source), { isModule: kind === 'module', baseUrl, prefix }));
  }

  const { done, rest } = rewriteMarkup(xml, { isXml: true, decode: decodeHTMLStrict, startTag, content });
  return done + rest;
}
