import { type Verdict } from '../../../shared/api/eprints.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { eachWork } from '../../eprints/works/listing.ts';
import { reading, updateCatalog } from './host.ts';
import { readFewScans, warnOfUnreadScans } from './ocr.ts';
import { printable, printLine, warn } from './terminal/output.ts';
import type { Options } from './definitions/program.ts';
import { eprintTables } from '../../eprints/tables/tables.ts';

export function eprints({ archive, json, verdict }: Options & { verdict: Verdict }): Promise<void> {
  return reading(archive, async (engine) => {
    const catalog = await updateCatalog(engine);
    await readFewScans(engine, catalog, { needsPictures: false });
    for (const work of eachWork(catalog, { verdict, filter: '', order: 'title' })) {
      const { title, authors, year, abstract, doi, arxiv, judge } = work;
      const sources = work.sources.map(({ url }) => url);
      const reasons = work.reasons.map(({ says }) => says);
      const byline = [authors.join(', '), year ?? ''].filter(Boolean).join(', ');
      const lines = [title, byline, verdict === 'kept' ? '' : reasons.join('; '), ...sources].filter(Boolean);
      await printLine(
        json
          ? JSON.stringify({ title, authors, sources, year, abstract, doi, arxiv, verdict, judge, reasons })
          : `${lines.map(printable).join('\n  ')}\n`,
      );
    }
    if (catalog.isBehind) warn('Another Stillweb is still at work on this archive, so there may be more to come.');
    warnOfUnreadScans(catalog, false);
    if (json) return;
    const { kept, doubtful, rejected } = eprintTables(catalog.archive.cache).works.countByVerdict();
    await printLine(`${formatCount(kept, 'work')} kept, ${doubtful} to review, ${rejected} rejected.`);
  });
}
