import { formatCount } from '../../../shared/quantities.ts';
import { reading, updateCatalog } from './host.ts';
import { printable, printLine, warn } from './terminal/output.ts';
import type { Options } from './definitions/program.ts';

export function search(
  text: string,
  { archive, json, limit, offset }: Options & { limit: number; offset: number },
): Promise<void> {
  return reading(archive, async (engine) => {
    const catalog = await updateCatalog(engine);
    if (catalog.access.problem) warn(catalog.access.problem.message);
    const { total, hits: found } = catalog.finder.search({ text, limit, offset });
    const hits = found.map(({ id, number, url, timestamp, title, kind, mime, snippet }) => {
      return { id, number, url, timestamp, title, kind, mime, snippet: snippet.map((part) => part.text).join('') };
    });
    if (catalog.backlog > 0) warn('Another Stillweb is still cataloging this archive, so there may be more to find.');
    if (json) return printLine(JSON.stringify({ total, hits }));
    for (const { number, title, url, snippet } of hits) {
      const lines = [`${number}. ${title}`, url, snippet].filter(Boolean);
      await printLine(`${lines.map(printable).join('\n   ')}\n`);
    }
    await printLine(`${formatCount(total, 'record')} found${hits.length < total ? `, ${hits.length} shown` : ''}.`);
  });
}
