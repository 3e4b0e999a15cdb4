// Lists what a IIIF manifest (Presentation API 2 or 3) shows, since its viewer loads only the canvas that is open.
import { z } from 'zod';

export const MAX_MANIFEST_PICTURES = 100;
const MAX_NESTING = 20;

/** These lead from a manifest to its canvases and what is painted on them, and never to other manifests. */
const CONTENTS = [
  'sequences',
  'canvases',
  'images',
  'resource',
  'default',
  'item',
  'items',
  'body',
  'source',
  'thumbnail',
];
const FILE_TYPE = /^(?:dctypes:)?(?:Image|Sound|Video|MovingImage|Text)$/;
const IMAGE_SERVICE = /ImageService|iiif\.io\/api\/image|iiif\/image-api/;

const resource = z.record(z.string(), z.unknown());
type Resource = z.infer<typeof resource>;

export interface ManifestFiles {
  addresses: string[];
  isWhole: boolean;
}

function resourcesIn(value: unknown): Resource[] {
  return [value].flat().flatMap((one) => resource.array().safeParse([one]).data ?? []);
}

/** Version 2 writes `@id` and `@type` where version 3 writes `id` and `type`. */
function property(of: Resource, name: 'id' | 'type'): string {
  const value = of[name] ?? of[`@${name}`];
  return typeof value === 'string' ? value : '';
}

function imageServiceOf({ service }: Resource): string | undefined {
  const describe = (one: Resource) => JSON.stringify([property(one, 'type'), one.profile, one['@context']]);
  const found = resourcesIn(service).find((one) => IMAGE_SERVICE.test(describe(one)));
  return found && property(found, 'id').replace(/\/(?:info\.json)?$/, '');
}

function* contentsOf(parent: Resource, nesting = 0): Generator<{ address: string; isZoomable: boolean }> {
  for (const name of nesting < MAX_NESTING ? CONTENTS : []) {
    const value = parent[name];
    if (name === 'thumbnail' && typeof value === 'string') yield { address: value, isZoomable: false };
    for (const child of resourcesIn(value)) {
      const service = name === 'thumbnail' ? undefined : imageServiceOf(child);
      const isFile = name === 'thumbnail' || FILE_TYPE.test(property(child, 'type'));
      if (service) yield { address: `${service}/info.json`, isZoomable: true };
      else if (isFile) yield { address: property(child, 'id'), isZoomable: false };
      else yield* contentsOf(child, nesting + 1);
    }
  }
}

function parse(text: string): Resource | undefined {
  try {
    return resource.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** Returns undefined if the text is no manifest. */
export function manifestFiles(text: string): ManifestFiles | undefined {
  const manifest = /iiif\.io\\?\/api\\?\/presentation/.test(text) ? parse(text) : undefined;
  if (!manifest || !property(manifest, 'type').endsWith('Manifest')) return undefined;
  const addresses = new Set<string>();
  const zoomable = new Set<string>();
  for (const { address, isZoomable } of contentsOf(manifest)) {
    if (isZoomable) zoomable.add(address);
    if (!isZoomable || zoomable.size <= MAX_MANIFEST_PICTURES) addresses.add(address);
  }
  return { addresses: [...addresses], isWhole: zoomable.size <= MAX_MANIFEST_PICTURES };
}
