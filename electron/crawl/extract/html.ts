import { cssMentions } from './css.ts';
import { canRunScript, elementMentions } from './elements.ts';
import { flashMentions } from './flash-vars.ts';
import { FormReader, formReferences } from './forms.ts';
import { LinkContextReader } from './link-context.ts';
import { type Attributes, type MarkupListener, readMarkup } from '../../markup/markup.ts';
import { type Extraction, type Mention, mentionsOf, resolveMentions, resolveUrl } from './reference.ts';
import { mediaHints } from './script-hints.ts';

export interface HtmlSource {
  url: string;
  charset: string;
  searchTerms: string[];
  /** This is given for a piece of a live page, which has no `<base>` of its own. */
  base?: string;
  isXml?: boolean;
}

export const MAX_TEXT = 200_000;
const MAX_LABEL = 200;
const MAX_NESTING = 3;

const TEXT_TAGS = new Set(['span', 'p', 'div', 'code', 'em', 'li', 'td', 'tr', 'dt', 'dd', 'strong', 'br', 'pre']);

/** Recognizes plain text elements. They are nine in ten, and no rule needs to look at them. */
function isPlainText(tag: string, attributes: Attributes): boolean {
  for (const name in attributes) if (name !== 'class' && name !== 'id') return false;
  return TEXT_TAGS.has(tag);
}

class HtmlReader implements MarkupListener {
  readonly mentions: Mention[] = [];
  readonly forms = new FormReader();
  readonly contexts = new LinkContextReader();
  base: string | undefined;
  title: string | undefined;
  words = '';
  scripted = false;
  /** Holds the `<script>`, `<style>` or other element whose text is being gathered. */
  private raw: { tag: string; text: string } | undefined;
  /** Holds the links whose label is being gathered. */
  private labelled: { tag: string; links: Mention[]; label: string } | undefined;
  /** Holds what the open `<object>` has said of its movie. Its parameters come in any order. */
  private plugIn: { movie?: string; flashVars?: string } = {};
  private nesting = 0;

  open(qualified: string, attributes: Attributes): void {
    if (this.words.length < MAX_TEXT) this.words += ' ';
    this.contexts.open(qualified, attributes);
    if (isPlainText(qualified, attributes)) return;
    const tag = qualified.slice(qualified.indexOf(':') + 1);
    this.scripted ||= canRunScript(tag, attributes);
    this.forms.open(tag, attributes);
    if (tag === 'base') this.base ??= attributes.href;
    if (/^(?:script|style|title|noframes|noembed|iframe)$/.test(tag)) this.raw = { tag, text: '' };
    if (attributes.srcdoc) this.readNested(attributes.srcdoc);

    if (tag === 'object' || tag === 'param' || tag === 'embed') this.readPlugIn(tag, attributes);

    const found = elementMentions(tag, attributes);
    this.add(found);
    const links = found.filter(({ kind }) => kind === 'link' || kind === 'guessedLink');
    for (const link of links) link.context = this.contexts.contextOf(tag, attributes);
    if (links.length > 0 && tag !== 'link') {
      this.endLabel();
      this.labelled = { tag, links, label: '' };
      for (const link of links) link.label = attributes['aria-label'] ?? attributes.value ?? attributes.title;
    }
    if (this.labelled && attributes.alt) this.labelled.label += attributes.alt;
    if (this.labelled?.tag === tag && /^(?:area|img|input|body)$/.test(tag)) this.endLabel();
  }

  text(text: string): void {
    if (this.raw) {
      this.raw.text += text;
      return;
    }
    this.forms.text(text);
    if (this.labelled && this.labelled.label.length < MAX_LABEL) this.labelled.label += text;
    if (this.words.length < MAX_TEXT) this.words += text;
  }

  close(qualified: string): void {
    const tag = qualified.slice(qualified.indexOf(':') + 1);
    if (this.words.length < MAX_TEXT) this.words += ' ';
    this.forms.close(tag);
    this.contexts.close(qualified);
    if (this.labelled?.tag === tag) this.endLabel();
    if (this.raw?.tag === tag) this.endRaw();
  }

  /** Internet Explorer read the markup in conditional comments. */
  comment(text: string): void {
    if (text.startsWith('[if')) this.readNested(text.slice(text.indexOf('>') + 1));
  }

  instruction(text: string): void {
    if (!text.startsWith('xml-stylesheet')) return;
    this.add(mentionsOf('embed', [text.match(/href\s*=\s*["']([^"']*)/)?.[1]]));
    this.scripted ||= /xsl/i.test(text);
  }

  end(): void {
    this.endLabel();
    this.endRaw();
    this.forms.close('select');
  }

  private add(mentions: Mention[]): void {
    for (const mention of mentions) this.mentions.push(mention);
  }

  private readPlugIn(tag: string, { data, src, flashvars, name = '', value }: Attributes): void {
    if (tag !== 'param') this.plugIn = { movie: data ?? src, flashVars: flashvars };
    else if (/^(?:movie|src)$/i.test(name)) this.plugIn.movie = value;
    else if (/^flashvars$/i.test(name)) this.plugIn.flashVars = value;
    else return;
    this.add(flashMentions(this.plugIn.movie, this.plugIn.flashVars));
  }

  private endLabel(): void {
    const label = this.labelled?.label.trim();
    for (const link of this.labelled?.links ?? []) if (label && /\p{L}/u.test(label)) link.label = label;
    this.labelled = undefined;
  }

  private endRaw(): void {
    if (!this.raw) return;
    const { tag, text } = this.raw;
    this.raw = undefined;
    if (tag === 'title') this.title ??= text;
    else if (tag === 'style') this.add(cssMentions(text));
    else if (tag === 'script') this.add(mediaHints(text));
    else this.readNested(text);
  }

  private readNested(html: string): void {
    if (this.nesting >= MAX_NESTING) return;
    const nested = new HtmlReader();
    nested.nesting = this.nesting + 1;
    readMarkup(html, false, nested);
    nested.end();
    this.add(nested.mentions);
  }
}

export function cleanTitle(title: string): string {
  return title
    .slice(0, 2000)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .slice(0, 500);
}

/** Reads HTML of any age, XHTML and SVG. */
export function extractHtml(html: string, source: HtmlSource): Extraction {
  const reader = new HtmlReader();
  readMarkup(html, source.isXml ?? false, reader);
  reader.end();
  const base = source.base ?? resolveUrl(reader.base ?? '', source.url, source.charset) ?? source.url;
  const mentions = [...reader.mentions, ...mentionsOf('guessedLink', reader.forms.jumps)];
  const forms = reader.forms.forms.flatMap((form) => formReferences(form, { ...source, base }));
  return {
    references: [...resolveMentions(mentions, base, source.charset), ...forms.flatMap((form) => form.references)],
    title: cleanTitle(reader.title ?? ''),
    text: reader.words,
    scripted: reader.scripted,
    noindex: reader.contexts.noindex,
    notes: forms.flatMap(({ note }) => note ?? []),
  };
}
