// Parts a page's own text from that of its menus, as it was sent and as the browser showed it.
import type { Description } from '../../documents/description.ts';

export interface PageText {
  own: string;
  menus: string;
}

/** Where the markup is not known, so many short lines in a row that another page has too are a menu. */
const MIN_SHARED_LINES = 3;
const MAX_LABEL = 80;
const MAX_SCANNED_MENUS = 50_000;

const squashed = (text: string) => text.replace(/[^\S\n]+/g, '').toLowerCase();
const linesOf = (text: string) => text.split(/\s*[\n\t]\s*/).filter(Boolean);

export function sentText({ text, webPage }: Description): PageText {
  if (!webPage?.menuLines.length) return { own: text, menus: '' };
  const inMenus = new Set(webPage.menuLines);
  const parts = { own: [] as string[], menus: [] as string[] };
  // Whole runs of lines are cut out, since most pages have few of them.
  for (let line = 0, start = 0, end = 0; end >= 0; line++) {
    end = text.indexOf('\n', end + 1);
    if (end >= 0 && inMenus.has(line) === inMenus.has(line + 1)) continue;
    parts[inMenus.has(line) ? 'menus' : 'own'].push(text.slice(start, end < 0 ? undefined : end));
    start = end + 1;
  }
  return { own: parts.own.join('\n'), menus: parts.menus.join('\n') };
}

function withKeys(lines: string[]): [key: string, line: string][] {
  const keys = squashed(lines.join('\n')).split('\n');
  return lines.map((line, at) => [keys[at] ?? '', line]);
}

/**
 * Sorts the lines that the browser showed by where the markup has them. A line is taken from the markup where it can
 * be, since the browser runs adjacent links together. `withHidden` adds what was sent and not shown.
 */
export function renderedText(
  rendered: string,
  sent: PageText,
  withHidden: boolean,
): PageText & { isScripted: boolean } {
  const sentLines = new Map(withKeys(sent.own.split('\n')));
  const menuLines = new Set(squashed(sent.menus).split('\n'));
  const allMenus = squashed(sent.menus).slice(0, MAX_SCANNED_MENUS).replaceAll('\n', '');
  const own: string[] = [];
  const shown = new Set<string>();
  let scripted = 0;
  for (const [key, line] of withKeys(linesOf(rendered))) {
    const asSent = sentLines.get(key);
    shown.add(key);
    if (asSent === undefined && (menuLines.has(key) || allMenus.includes(key))) continue;
    if (asSent === undefined) scripted += line.length;
    own.push(asSent ?? line);
  }
  if (withHidden) for (const [key, line] of sentLines) if (key && !shown.has(key)) own.push(line);
  return { own: own.join('\n'), menus: sent.menus, isScripted: scripted > rendered.length / 2 };
}

/** Moves to the menus the runs of short lines that other pages of the site show too. */
export function withoutShared({ own, menus }: PageText, others: string[]): PageText {
  const shared = new Set(others.flatMap(linesOf));
  const parts = { own: [] as string[], menus: menus ? [menus] : [] };
  let run: string[] = [];
  for (const line of [...own.split('\n'), '']) {
    if (line.length <= MAX_LABEL && shared.has(line)) {
      run.push(line);
      continue;
    }
    if (run.length > 0) parts[run.length < MIN_SHARED_LINES ? 'own' : 'menus'].push(run.join('\n'));
    if (line) parts.own.push(line);
    run = [];
  }
  return { own: parts.own.join('\n'), menus: parts.menus.join('\n') };
}
