// Reads from a page's markup its age, its description, and the trouble that capturing it may give.
import { type Attributes, type MarkupListener, readMarkup } from '../markup/markup.ts';
import { hasLittleText, type Page } from './page.ts';

const MANY_SCRIPTS = 15;
const MUCH_SCRIPT = 200_000;
const MODIFIED =
  /^(?:.*[.:])?(?:last[-_ ]?(?:modified|updated?)|(?:date[-_]?)?modified(?:_time)?|updated_time|revised)$/;
const DATED = /^(?:(?:dc|dcterms)\.)?date$/;
/** Matches the tags that say what the page is about, unlike `viewport` or `charset`. */
const DESCRIBES =
  /^(?:description|keywords|author|subject|abstract|og:(?:title|description))$|^(?:dc|dcterms|citation)[._]/;
const SEARCH_FIELD = /^(?:q|s|qt|query|keywords?|terms?)$|search/i;
const PLUG_IN = /\.(?:swf|dcr|dir|class|jar|xap|ra?m|wrl)\b|shockwave|x-java|silverlight|realaudio|x-director|clsid:/i;

export interface Signs {
  /** This is the year in which the page says that it was changed. */
  year: string | undefined;
  hasMetaTags: boolean;
  problems: string[];
}

export function yearIn(date: string | undefined): string | undefined {
  // Servers that do not know the date say 1970.
  const year = date?.match(/(?<!\d)(199\d|20\d\d)(?:\d{4})?(?!\d)/)?.[1];
  return Number(year) <= new Date().getFullYear() + 1 ? year : undefined;
}

export function needsPlugIn(tag: string, { type, src, data, classid }: Attributes): boolean {
  const isObject = tag === 'object' || tag === 'embed';
  return tag === 'applet' || (isObject && PLUG_IN.test([type, src, data, classid].join(' ')));
}

class SignReader implements MarkupListener {
  modified: string | undefined;
  dated: string | undefined;
  hasMetaTags = false;
  readonly problems = new Set<string>();
  scripts = 0;
  scriptLength = 0;
  private isInScript = false;

  open(tag: string, attributes: Attributes): void {
    const { type = '', name = '', role, action = '' } = attributes;
    if (tag === 'meta') this.readMeta(attributes);
    if (tag === 'script' && !/json|template/i.test(type)) {
      this.scripts++;
      this.isInScript = true;
    }
    const isTextField = tag === 'input' && /^(?:text|search|)$/i.test(type);
    const isSearchField = isTextField && (/search/i.test(type) || SEARCH_FIELD.test(name));
    const isSearchForm = tag === 'form' && (role === 'search' || /search/i.test(action));
    if (isSearchField || isSearchForm || tag === 'isindex') this.problems.add('Search form');
    if (tag === 'input' && /^password$/i.test(type)) this.problems.add('Log-in');
    if (needsPlugIn(tag, attributes)) this.problems.add('Plug-in');
  }

  text(text: string): void {
    if (this.isInScript) this.scriptLength += text.length;
  }

  close(): void {
    this.isInScript = false;
  }

  private readMeta({ name, property, itemprop, content, 'http-equiv': header }: Attributes): void {
    const key = (name ?? property ?? itemprop ?? header ?? '').toLowerCase();
    if (!content?.trim()) return;
    this.hasMetaTags ||= DESCRIBES.test(key);
    if (MODIFIED.test(key)) this.modified ??= yearIn(content);
    if (DATED.test(key)) this.dated ??= yearIn(content);
  }
}

/** The page's own word comes first: a server's date is often only that of the last move or rebuild. */
export function signsOf(page: Page): Signs {
  const reader = new SignReader();
  readMarkup(page.content.toString('latin1'), false, reader);
  const { scripts, scriptLength, problems } = reader;
  const isBuiltByScript = scripts > 0 && hasLittleText(page) && !page.references.some(({ kind }) => kind === 'link');
  if (scripts >= MANY_SCRIPTS || scriptLength >= MUCH_SCRIPT || isBuiltByScript) problems.add('Heavy scripts');
  return {
    year: reader.modified ?? yearIn(page.head.fields.get('last-modified')) ?? reader.dated,
    hasMetaTags: reader.hasMetaTags,
    problems: [...problems].sort(),
  };
}
