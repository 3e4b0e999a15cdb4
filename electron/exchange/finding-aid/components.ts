// Describes each site as a component of a finding aid.
import { collectionSlug } from '../../../shared/url/access-address.ts';
import { archivedUrlOf } from '../access-address.ts';
import type { Selection } from '../export/selection.ts';
import { CaptureHistory, type PublicCapture } from '../publish/capture-history.ts';
import type { PublicSite } from '../publish/publication.ts';

export interface Component {
  /** ArchivesSpace takes this for the component's Ref ID. */
  id: string;
  site: PublicSite;
  /** The latest comes first. */
  captures: PublicCapture[];
  link: string | undefined;
}

export function eadIdOf({ collection, title }: Selection): string {
  return collection?.record.identifier ?? collectionSlug(title);
}

export function componentsOf(selection: Selection): Component[] {
  const { archive, publicUrl, access, store, notes } = selection;
  const publication = selection.publication();
  const history = new CaptureHistory(publication);
  const components = publication.sites.map((site) => {
    const link = archivedUrlOf(archive, { ...site.latest, collection: site.collections[0] }, publicUrl);
    return { id: `site-${site.id}`, site, captures: history.of(site), link };
  });
  const chosen = new Set(Array.from(selection.seedsConcerned(), (seed) => store.resolve(seed)?.url ?? seed));
  selection.taken.seeds = components.length;
  selection.withheld.seeds = [...chosen].filter((seed) => !access.allowsSeed(seed)).length;
  if (components.some(({ link }) => !link))
    notes.push('The archive has no access address, so the links lead to the live sites. Set one, and export again.');
  return components;
}
