import { grouped } from '../../shared/grouped.ts';
import { formatCount } from '../../shared/quantities.ts';
import type { Archive } from '../archive/archive.ts';
import type { Capture } from '../archive/capture.ts';
import { capturesOf } from './drafting/objects.ts';
import type { Provenance } from './provenance.ts';

/** An import may hold many visits to a site. Twins of the home page's address belong to the same visits. */
function visitsIn(versions: Capture[]): number {
  const byAddress = [...grouped(versions, ({ url }) => url).values()];
  return Math.max(...byAddress.map((some) => new Set(some.map(({ time }) => time)).size));
}

/** Describes the size of an archived site, by the captures that began at its home page. */
export function extentOfSite(archive: Archive, provenance: Provenance, home: string): string {
  const isStart = (version: Capture) =>
    provenance.kindOf(version.crawl) !== 'patch' &&
    provenance.holdersOf(version).some(({ role, depth }) => role === 'page' && depth === 0);
  const versions = capturesOf(archive, home).filter(isStart);
  if (versions.length === 0) return '1 archived web site';
  let captures = 0;
  for (const [crawl, some] of grouped(versions, (version) => version.crawl))
    captures += provenance.kindOf(crawl) === 'import' ? visitsIn(some) : 1;
  const years = versions.map(({ time }) => new Date(time).getUTCFullYear()).sort((one, other) => one - other);
  const span = [...new Set([years[0], years.at(-1)])].join('–');
  return `1 archived web site, ${formatCount(captures, 'capture')}, ${span}`;
}
