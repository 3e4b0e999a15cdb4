import { asRequested } from '../../../shared/url/address.ts';
import type { Archive } from '../../archive/archive.ts';
import type { Capture } from '../../archive/capture.ts';
import type { Reference, ReferenceKind } from '../extract/reference.ts';
import { readReferences } from '../extract/stored-references.ts';

const NEEDED: ReferenceKind[] = ['embed', 'frame', 'redirect', 'guessedEmbed'];

/** Returns the addresses that a capture's own content needs for replay. One that cannot be read names none. */
export async function partsOf(archive: Archive, capture: Capture): Promise<Pick<Reference, 'url' | 'kind'>[]> {
  const extraction = await readReferences(archive, capture).catch(() => undefined);
  const needed = extraction?.references.filter(({ kind }) => NEEDED.includes(kind)) ?? [];
  return needed.map(({ url, kind }) => ({ url: asRequested(url), kind }));
}
