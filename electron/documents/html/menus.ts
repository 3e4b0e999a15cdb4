// Tells the lines of a page's own text from those of its menus, banners and footers, while its tags stream past.
import type { Attributes } from '../../markup/markup.ts';

export const names = (list: string) => new Set(list.split(' '));
const ALWAYS_MENUS = names('nav select');
/** Within an article these hold its own byline, notes and tags. */
const MENUS_OUTSIDE_ARTICLES = names('header footer aside');
const BOXES = names('div section ul table form');
const CONTAINERS = new Set([...ALWAYS_MENUS, ...MENUS_OUTSIDE_ARTICLES, ...BOXES, 'main', 'article']);
const MENU_ROLES = names('navigation banner contentinfo complementary search menu menubar');
const MENU_NAME =
  /(?:^|\s)(?:(?:site|main|top|left|right|global|primary|nav)[-_]?)?(?:nav(?:bar|igation)?|menu(?:bar)?|sidebar|breadcrumbs?|footer|header|masthead)(?:\s|$)/i;
/** Such a link is hidden from most readers, and often stands first in the main part. */
const SKIP_LINK = /^(?:skip|jump) to /i;

/** Where nothing marks a menu, so many short links in a row are one. */
const MIN_LINKS_IN_A_ROW = 3;
const MAX_LABEL = 60;
const WORD = /\p{L}/u;
/** A main part with a lesser share of the text is wrongly marked. */
const MIN_MAIN_SHARE = 0.2;

interface Region {
  kind: 'main' | 'article' | 'menu';
  tag: string;
  /** So many elements of this tag were open around it. */
  level: number;
  /** Its tag or role says what it is, and not only its name. */
  isMarked: boolean;
  isClosed: boolean;
  /** The main part lies inside it. */
  isWrapper: boolean;
  /** This counts the characters outside links. */
  plain: number;
}

interface TextLine {
  menu: Region | undefined;
  isInMain: boolean;
  isHeading: boolean;
  isSkipLink: boolean;
  /** It has more than separators outside its links. */
  hasPlainWords: boolean;
  plain: number;
  linked: number;
  links: number;
}

const plainOf = (lines: TextLine[]) => lines.reduce((sum, { plain }) => sum + plain, 0);

function isOfLinks({ hasPlainWords, linked, links }: TextLine): boolean {
  return links > 0 && linked <= links * MAX_LABEL && !hasPlainWords;
}

export class Menus {
  readonly #lines: TextLine[] = [];
  readonly #levels = new Map<string, number>();
  #regions: Region[] = [];
  #menu: Region | undefined;
  #isInMain = false;
  #isNewLink = false;
  #isInLink = false;

  wantsAttributes(tag: string): boolean {
    return BOXES.has(tag);
  }

  open(tag: string, { role = '', id = '', class: classes = '' }: Attributes): void {
    if (!CONTAINERS.has(tag)) return;
    const level = this.#levels.get(tag) ?? 0;
    this.#levels.set(tag, level + 1);
    const isInContent = this.#isInMain || this.#regions.some(({ kind }) => kind === 'article');
    const isMarked = ALWAYS_MENUS.has(tag) || MENU_ROLES.has(role) || (!isInContent && MENUS_OUTSIDE_ARTICLES.has(tag));
    const enter = (kind: Region['kind']) =>
      this.#keep([...this.#regions, { kind, tag, level, isMarked, isClosed: false, isWrapper: false, plain: 0 }]);
    if (tag === 'main' || role === 'main') {
      for (const region of this.#regions) region.isWrapper = true;
      if (!this.#isInMain) enter('main');
    } else if (this.#menu) return;
    else if (tag === 'article' && !isInContent) enter('article');
    else if (isMarked || (!isInContent && MENU_NAME.test(`${id} ${classes}`))) enter('menu');
  }

  close(tag: string): void {
    const open = this.#levels.get(tag);
    if (!open) return;
    this.#levels.set(tag, open - 1);
    const at = this.#regions.findIndex((region) => region.tag === tag && region.level === open - 1);
    const region = this.#regions[at];
    if (!region) return;
    region.isClosed = true;
    this.#keep(this.#regions.slice(0, at));
  }

  setInLink(isInLink: boolean): void {
    this.#isInLink = isInLink;
    this.#isNewLink = isInLink;
  }

  beginLine(firstWords: string, isHeading: boolean): void {
    const isSkipLink = this.#isInLink && SKIP_LINK.test(firstWords);
    this.#lines.push({
      menu: this.#menu,
      isInMain: this.#isInMain,
      isHeading,
      isSkipLink,
      hasPlainWords: false,
      plain: 0,
      linked: 0,
      links: 0,
    });
    this.#isNewLink = this.#isInLink;
  }

  addText(text: string): void {
    const { length } = text;
    const line = this.#lines[this.#lines.length - 1];
    if (!line) return;
    if (this.#isInLink) line.linked += length;
    else line.plain += length;
    line.hasPlainWords ||= !this.#isInLink && WORD.test(text);
    if (this.#isNewLink) line.links++;
    if (this.#menu && !this.#isInLink) this.#menu.plain += length;
    this.#isNewLink = false;
  }

  /** Returns the numbers of the lines that are not the page's own, from 0. */
  lineNumbers(): number[] {
    const lines = this.#lines;
    const half = plainOf(lines) / 2;
    // A misleading name or a missing end tag must not make a menu of most of the text.
    const isInMenu = ({ menu }: TextLine) =>
      menu && !menu.isWrapper && ((menu.isMarked && menu.isClosed) || menu.plain <= half);
    const unmarked = lines.filter((line) => !isInMenu(line));
    const inMain = unmarked.filter(({ isInMain }) => isInMain);
    const hasMain = inMain.length > 0 && plainOf(inMain) >= plainOf(unmarked) * MIN_MAIN_SHARE;
    const ofLinks = hasMain ? undefined : this.#runsOfLinks();
    const isOutside = (line: TextLine) => {
      if (line.isHeading && line.links === 0) return false;
      return isInMenu(line) || (line.isSkipLink && line.plain === 0) || (ofLinks ? ofLinks.has(line) : !line.isInMain);
    };
    const numbers: number[] = [];
    lines.forEach((line, at) => isOutside(line) && numbers.push(at));
    return numbers;
  }

  #runsOfLinks(): Set<TextLine> {
    const found = new Set<TextLine>();
    let run: TextLine[] = [];
    for (const line of [...this.#lines, undefined]) {
      if (line && isOfLinks(line)) {
        run.push(line);
        continue;
      }
      if (run.length === 0) continue;
      if (run.reduce((sum, { links }) => sum + links, 0) >= MIN_LINKS_IN_A_ROW) for (const one of run) found.add(one);
      run = [];
    }
    return found;
  }

  #keep(regions: Region[]): void {
    this.#regions = regions;
    this.#menu = regions.find(({ kind, isWrapper }) => kind === 'menu' && !isWrapper);
    this.#isInMain = regions.some(({ kind }) => kind === 'main');
  }
}
