// Writes what differs between two crawls as a file that can be mailed or filed.
import { stringify } from 'csv-stringify/sync';
import { CHANGE_WORDS, type DigestFormat, explainChange, type PageChange } from '../../../shared/api/comparisons.ts';
import { grouped } from '../../../shared/grouped.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { fromTimestamp } from '../../../shared/url/timestamp.ts';
import type { Archive } from '../../archive/archive.ts';
import type { Access } from '../../catalog/access/access.ts';
import { escapeHtml } from '../../markup/html.ts';
import { CSV_FOR_SPREADSHEETS } from '../../spreadsheet/formulas.ts';
import { withoutClosedAddresses } from '../closed-addresses.ts';

export interface Digest {
  title: string;
  /** The two crawls were made at these times. */
  earlier: number;
  later: number;
  /** These are the pages that differ and may leave the archive. The vanished ones come first. */
  changes: PageChange[];
  same: number;
  withheld: number;
}

const STYLE = `
  html { color-scheme: light dark; font: 14px/1.45 system-ui, sans-serif }
  body { max-width: 60rem; margin: 2rem auto; padding: 0 1.5rem; overflow-wrap: anywhere }
  h2 { margin-top: 2rem; font-size: 16px }
  li { margin: 0.6rem 0 }
  li > * { display: block }`;

/** Leaves out each page of which either version may not leave the archive. */
export function shareableChanges(archive: Archive, access: Access, all: PageChange[]) {
  const isOpen = (version: PageChange['before']) => {
    const capture = version && archive.captures.byId(version.capture);
    return !version || (capture ? access.allowsCapture(capture) : false);
  };
  const different = all.filter(({ kind }) => kind !== 'same');
  const changes = different
    .filter(({ before, after }) => isOpen(before) && isOpen(after))
    .map((change) => ({ ...change, why: withoutClosedAddresses(change.why, (url) => access.allowsUrl(url)) }));
  return { changes, same: all.length - different.length, withheld: different.length - changes.length };
}

function formatTime(time: number): string {
  return `${new Date(time).toISOString().slice(0, 16).replace('T', ' ')} UTC`;
}

function* asHtml({ title, earlier, later, changes, same, withheld }: Digest): Generator<string> {
  const heading = escapeHtml(`Changes to ${title}`);
  yield `<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>${heading}</title>\n`;
  yield `<style>${STYLE}</style>\n<h1>${heading}</h1>\n`;
  yield `<p>The capture of ${formatTime(later)} is compared with that of ${formatTime(earlier)}.\n`;
  yield `${formatCount(changes.length + withheld, 'page differs', 'pages differ')}, `;
  yield `and ${formatCount(same, 'is', 'are')} the same.\n`;
  if (withheld > 0) yield `<p>Withheld as restricted: ${formatCount(withheld, 'page')}.\n`;
  for (const [kind, pages] of grouped(changes, (change) => change.kind)) {
    yield `<h2>${CHANGE_WORDS[kind]}: ${formatCount(pages.length, 'page')}</h2>\n<ul>\n`;
    for (const page of pages) {
      const [name, url, why] = [page.title, page.url, explainChange(page)].map(escapeHtml);
      yield `<li><strong dir="auto">${name}</strong> <code>${url}</code> <span>${why}</span>\n`;
    }
    yield '</ul>\n';
  }
}

function asCsv({ changes }: Digest): string[] {
  const timeOf = (version: PageChange['before']) =>
    version ? new Date(fromTimestamp(version.timestamp)).toISOString() : '';
  const rows = changes.map((change) => {
    const { kind, title, url, before, after } = change;
    return [CHANGE_WORDS[kind], title, url, explainChange(change), timeOf(before), timeOf(after)];
  });
  const headings = ['Change', 'Title', 'Address', 'Details', 'Earlier version', 'Later version'];
  return [stringify([headings, ...rows], CSV_FOR_SPREADSHEETS)];
}

/** Each gives the text of a file, in pieces. */
export const DIGEST_FORMATS: Record<DigestFormat, (digest: Digest) => Iterable<string>> = { html: asHtml, csv: asCsv };
