// Rewrites the start tags, scripts and styles in a piece of HTML or XML, and leaves every other character as it is.

export interface Attribute {
  name: string;
  value: string;
}

export interface StartTag {
  tagName: string;
  attrs: Attribute[];
}

export interface MarkupRewriter {
  isXml?: boolean;
  /** Decodes the character references in an attribute's value. */
  decode?: (value: string) => string;
  /** Changes the attributes in place. What it returns is inserted after the tag. */
  startTag?(tag: StartTag): string | void;
  /** Rewrites the content of a script or a style. */
  content?(text: string, tag: StartTag): string;
}

/** The last alternative is the end of a piece that may go on as one of the others. */
const OPENING = /<!--|<!\[CDATA\[|<(\??[a-z][^\s/>]*)|<(?:!-?)?$/gi;
const REST_OF_TAG = /(?:[^>=]|=\s*"[^"]*"|=\s*'[^']*'|=(?!\s*["']))*>/y;
const ATTRIBUTE = /([^\s/>=?]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*)))?/g;
const REWRITTEN_CONTENT = /^(?:script|style)$/;
const HTML_RAW_TEXT = /^(?:script|style|textarea|title|xmp|iframe|noembed|noframes|noscript)$/;

function serialized({ name, value }: Attribute): string {
  return `${name}="${value.replaceAll('&', '&amp;').replaceAll('"', '&quot;').replaceAll('<', '&lt;')}"`;
}

/** `source` is what follows the tag's name, up to and with its `>`. */
function rewriteTag(name: string, source: string, rewriter: MarkupRewriter): { tag: StartTag; text: string } {
  const { isXml, decode = (value) => value } = rewriter;
  const cased = (text: string) => (isXml ? text : text.toLowerCase());
  // Old libraries replace `Array.from` in the page with one that takes no function.
  const given = [...source.matchAll(ATTRIBUTE)].map(([, name = '', double, single, bare]) => {
    const value = double ?? single ?? bare ?? '';
    return { name: cased(name), value: value.includes('&') ? decode(value) : value };
  });
  const tag = { tagName: cased(name), attrs: given.map((attribute) => ({ ...attribute })) };
  const inserted = rewriter.startTag?.(tag) ?? '';
  let count = 0;
  const attributes = source.replace(ATTRIBUTE, (original) => {
    const [before, after] = [given[count], tag.attrs[count++]];
    return !after || (after.name === before?.name && after.value === before.value) ? original : serialized(after);
  });
  return { tag, text: `<${name}${attributes}${inserted}` };
}

function search(pattern: RegExp, text: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(text);
}

/** Returns the rewritten text of what begins at `opening`, and its end. Returns undefined if it is not yet whole. */
function rewriteItem(
  markup: string,
  opening: RegExpExecArray,
  rewriter: MarkupRewriter,
): { text: string; end: number } | undefined {
  const [opener, name] = opening;
  const start = opening.index + opener.length;
  if (name === undefined) {
    const closer = opener === '<!--' ? /--!?>/g : rewriter.isXml ? /]]>/g : />/g;
    const end = search(closer, markup, opening.index + 2) && closer.lastIndex;
    return end ? { text: markup.slice(opening.index, end), end } : undefined;
  }
  const source = search(REST_OF_TAG, markup, start)?.[0];
  if (source === undefined) return undefined;
  const tagEnd = start + source.length;
  const hasRawText = rewriter.isXml
    ? REWRITTEN_CONTENT.test(name) && !source.endsWith('/>')
    : HTML_RAW_TEXT.test(name.toLowerCase());
  if (!hasRawText) return { text: rewriteTag(name, source, rewriter).text, end: tagEnd };

  const end = search(new RegExp(`</${name}[\\s/>]`, 'gi'), markup, tagEnd)?.index;
  if (end === undefined) return undefined;
  const { tag, text } = rewriteTag(name, source, rewriter);
  const content = markup.slice(tagEnd, end);
  const rewritten = REWRITTEN_CONTENT.test(tag.tagName) ? rewriter.content?.(content, tag) : undefined;
  return { text: text + (rewritten ?? content), end };
}

/** `rest` is a last tag, comment or script that is not yet whole. It is to be put in front of the next piece. */
export function rewriteMarkup(markup: string, rewriter: MarkupRewriter): { done: string; rest: string } {
  let done = '';
  let at = 0;
  for (let opening = search(OPENING, markup, 0); opening; opening = search(OPENING, markup, at)) {
    done += markup.slice(at, opening.index);
    const item = rewriteItem(markup, opening, rewriter);
    if (!item) return { done, rest: markup.slice(opening.index) };
    done += item.text;
    at = item.end;
  }
  return { done: done + markup.slice(at), rest: '' };
}

export function attributeOf({ attrs }: StartTag, name: string): string | undefined {
  return attrs.find((attribute) => attribute.name === name)?.value;
}

/** Tells what a browser runs a script element's text as, by its `type`. */
export function scriptKindOf(type = ''): 'classic' | 'module' | undefined {
  if (/^\s*module\s*$/i.test(type)) return 'module';
  return /^\s*$|(?:java|ecma|j|live)script[\d.]*\s*$/i.test(type) ? 'classic' : undefined;
}
