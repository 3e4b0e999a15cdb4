import type { Hit, VersionFilter } from '../../../shared/api/search.ts';
import { describeHistory } from '../../../shared/history-words.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { fromTimestamp, isoDay } from '../../../shared/url/timestamp.ts';
import type { Options } from './definitions/program.ts';
import { reading, updateCatalog } from './host.ts';
import { readFewScans, warnOfUnreadScans } from './ocr.ts';
import { printable, printLine, warn } from './terminal/output.ts';

export type SearchOptions = Options & VersionFilter & { limit: number; offset: number; unfolded?: boolean };

const snippetOf = ({ snippet }: Hit) => snippet.map(({ text }) => text).join('');

function jsonOf(hit: Hit) {
  const { id, number, url, timestamp, title, kind, mime, history, copies, isInMenus, isOcr } = hit;
  return { id, number, url, timestamp, title, kind, mime, snippet: snippetOf(hit), history, copies, isInMenus, isOcr };
}

function linesOf(hit: Hit): string[] {
  const notes = [
    isoDay(fromTimestamp(hit.timestamp)),
    hit.history && describeHistory(hit.history),
    hit.isInMenus && 'in the menus',
    hit.isOcr && 'read by OCR',
  ];
  return [`${hit.number}. ${hit.title}`, hit.url, notes.filter(Boolean).join(' · '), snippetOf(hit)].filter(Boolean);
}

export function search(text: string, options: SearchOptions): Promise<void> {
  const { archive, json, limit, offset, unfolded, from, to, removedSince, addedSince } = options;
  return reading(archive, async (engine) => {
    const catalog = await updateCatalog(engine);
    if (catalog.access.problem) warn(catalog.access.problem.message);
    await readFewScans(engine, catalog);
    const versions = { from, to, removedSince, addedSince };
    const { total, folded, hits } = catalog.finder.search({ text, limit, offset, versions, isUnfolded: unfolded });
    if (catalog.backlog > 0) warn('Another Stillweb is still cataloging this archive, so there may be more to find.');
    warnOfUnreadScans(catalog, total === 0);
    if (json) return printLine(JSON.stringify({ total, folded, hits: hits.map(jsonOf) }));
    for (const hit of hits) await printLine(`${linesOf(hit).map(printable).join('\n   ')}\n`);
    await printLine(`${formatCount(total, 'record')} found${hits.length < total ? `, ${hits.length} shown` : ''}.`);
    if (folded > 0) await printLine(`--unfolded adds ${folded}: copies, and pages that have the words in their menus.`);
  });
}
