// Reads a web page's tags and visible text in one pass, with no tree, since every captured page comes here.
import { decodeText, likelyEncoding } from '../../markup/decode.ts';
import { type Attributes, type MarkupListener, readMarkup } from '../../markup/markup.ts';
import { type Content, type Reading, TextBuffer } from '../reading.ts';
import { Tags } from '../tags/tags.ts';
import { addJsonLd } from './json-ld.ts';
import { Menus, names } from './menus.ts';

/** The tokenizer reports the content of these elements as plain text, up to their end tag. */
const RAW = names('script style title iframe noembed noframes');
const WITH_TAGS = names('html meta link script');
const BLOCKS = names(
  'address article aside blockquote br button caption center dd details dialog dir div dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr img input label legend li main menu nav noscript ol option p pre section select summary table td text textarea th tr ul',
);
/** Most tags are these, which change nothing here. One replacement drops them faster than the tokenizer. */
const INLINE = /<\/?(?:span|code|em|strong|[bi]|tt|font)(?: [\w:-]+="[^"<]*"){0,8}>/g;
/** The tokenizer is spared the attributes of links too. */
const LINK = /<a(?: [\w:-]+="[^"<]*"){1,8}>/g;

class Page implements MarkupListener {
  readonly tags = new Tags();
  readonly buffer = new TextBuffer();
  readonly linkedData: string[] = [];
  readonly menus = new Menus();
  #raw?: { kind: string; text: string };
  #heading?: string;
  #templates = 0;
  #drawings = 0;
  /** The separator that must precede any further text. */
  #gap = '';
  #hasLinkJustEnded = false;

  wantsAttributes(name: string): boolean {
    return WITH_TAGS.has(name) || this.menus.wantsAttributes(name);
  }

  open(name: string, attributes: Attributes): void {
    if (name === 'a') return this.#openLink();
    this.menus.open(name, attributes);
    if (BLOCKS.has(name)) this.#break();
    else if (RAW.has(name)) this.#raw = { kind: /ld\+json/i.test(attributes.type ?? '') ? 'ld' : name, text: '' };
    else if (name === 'template') this.#templates++;
    else if (name === 'svg') this.#drawings++;
    else if (WITH_TAGS.has(name) && this.#templates === 0) this.#addTags(name, attributes);
    if (name === 'h1' && this.tags.get('html.h1').length === 0) this.#heading = '';
  }

  close(name: string): void {
    if (name === 'a') return this.#closeLink();
    this.menus.close(name);
    if (this.#raw) this.#endRaw(this.#raw);
    else if (BLOCKS.has(name)) this.#break();
    else if (name === 'template' && this.#templates > 0) this.#templates--;
    else if (name === 'svg' && this.#drawings > 0) this.#drawings--;
    if (name === 'h1' && this.#heading !== undefined) {
      this.tags.add('html.h1', this.#heading.replace(/[¶§#]\s?$/, ''));
      this.#heading = undefined;
    }
  }

  text(part: string): void {
    if (this.#raw) this.#raw.text += part;
    else if (this.#templates === 0 && !this.buffer.isFull) {
      if (this.#heading !== undefined) this.#heading += part;
      this.#addWords(part);
    }
  }

  /** Each run of white space becomes one blank, or one line break between blocks. */
  #addWords(part: string): void {
    const words = part.trim();
    if (words.length < part.length && part[0] !== words[0]) this.#gap ||= ' ';
    if (!words) return;
    const isFirst = this.buffer.text === '';
    if (isFirst || this.#gap === '\n') this.menus.beginLine(words, this.#heading !== undefined);
    this.menus.addText(words);
    this.#hasLinkJustEnded = false;
    this.buffer.add((isFirst ? '' : this.#gap) + words.replace(/\s\s+|[^\S ]/g, ' '));
    this.#gap = part.at(-1) === words.at(-1) ? '' : ' ';
  }

  #openLink(): void {
    this.menus.setInLink(true);
    // A style sheet keeps adjacent links apart.
    if (this.#hasLinkJustEnded) this.#gap ||= ' ';
  }

  #closeLink(): void {
    this.menus.setInLink(false);
    this.#hasLinkJustEnded = true;
  }

  #break(): void {
    this.#gap = '\n';
    if (this.#heading) this.#heading += ' ';
  }

  #addTags(name: string, attributes: Attributes): void {
    if (name === 'html') this.tags.add('html.lang', attributes.lang ?? attributes['xml:lang']);
    if (name === 'link' && attributes.rel) this.tags.add(`link.${attributes.rel}`, attributes.href);
    if (name !== 'meta') return;
    for (const tag of new Set([attributes.name, attributes.property, attributes['http-equiv']])) {
      if (tag) this.tags.add(tag, attributes.content ?? attributes.value);
    }
  }

  #endRaw({ kind, text }: { kind: string; text: string }): void {
    this.#raw = undefined;
    if (this.#templates > 0) return;
    if (kind === 'ld') this.linkedData.push(text);
    if (kind === 'title' && this.#drawings === 0) this.tags.add('html.title', text);
    // A frameset page has its only text here.
    if (kind === 'noframes') readMarkup(text.replace(/<noframes/gi, '<p'), false, this);
  }
}

export function readHtml({ bytes, contentType, mime }: Content): Reading {
  const isXml = /^<\?xml[^>]*encoding=/.test(bytes.toString('latin1', 0, 100));
  const { text, charset } = decodeText(bytes, { isHtml: !isXml, contentType, fallback: likelyEncoding(bytes) });
  const page = new Page();
  // XHTML is read as HTML for its entities, but there a script can close itself.
  const closesItself = /<(?:script|style|title|iframe|textarea)\b[^<>]*\/>/g;
  const html = mime === 'text/html' ? text : text.replace(closesItself, '');
  readMarkup(html.replace(INLINE, '').replace(LINK, '<a>'), false, page);
  addJsonLd(page.tags, page.linkedData);
  const technical = { Encoding: charset, 'Made with': page.tags.get('generator')[0] };
  const [[heading], [canonical]] = [page.tags.get('html.h1'), page.tags.get('link.canonical')];
  const webPage = { menuLines: page.menus.lineNumbers(), heading, canonical };
  return { tags: page.tags, text: page.buffer.text, technical, webPage };
}
