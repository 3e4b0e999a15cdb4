import { HAND_OVER_EXTENSION } from '../../../shared/api/hand-over.ts';
import type { Archive } from '../../archive/archive.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { keyOf } from '../../catalog/identity.ts';
import { earlierImports } from '../import/imported-crawls.ts';

/** `both` means that the record came with a hand-over, and that this archive has its own captures of it too. */
type Origin = 'handOver' | 'both' | 'own';

/** Returns the IDs of the crawls that hand-overs have brought. */
export function handedOverCrawls(archive: Archive): Set<string> {
  const isHandOver = (name: string) => name.toLowerCase().endsWith(HAND_OVER_EXTENSION);
  const imports = earlierImports(archive).filter(({ settings }) => settings.source?.files.every(isHandOver));
  return new Set(imports.map(({ id }) => id));
}

/** Tells where a record is from. A hand-over brings more than the chosen records, such as their pages' pictures. */
export function originsIn({ archive, mirror, records }: Catalog): (id: string) => Origin {
  const received = mirror.handedOverIds();
  const crawls = handedOverCrawls(archive);
  return (id) => {
    if (received.has(id) && !mirror.received(id)?.isAlong) return 'handOver';
    const record = records.byId(id);
    if (!record) return 'own';
    const captures = archive.captures.near(record.url, '').filter(({ url }) => keyOf(url) === record.key);
    const brought = captures.filter(({ crawl }) => crawls.has(crawl ?? '')).length;
    if (brought === 0) return 'own';
    return brought < captures.length ? 'both' : 'handOver';
  };
}
