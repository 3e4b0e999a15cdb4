// Lists the tiles of a zoomable picture from its Deep Zoom or IIIF description.
import { z } from 'zod';
import { readMarkup } from '../../markup/markup.ts';

export const MAX_PICTURE_TILES = 10_000;

export interface Tiles {
  /** The coarsest level comes first, so that a limit costs only detail. */
  addresses: string[];
  isWhole: boolean;
}

const size = z.coerce
  .number()
  .int()
  .min(1)
  .max(2 ** 31);
const extension = z.string().regex(/^\w{1,8}$/);

const deepZoom = z.object({
  Image: z.object({
    Url: z.string().optional(),
    Format: extension,
    TileSize: size,
    Size: z.object({ Width: size, Height: size }),
  }),
});

const scaleFactors = z.array(size).max(40);
const iiif = z.object({
  '@context': z.unknown(),
  '@id': z.string().optional(),
  id: z.string().optional(),
  width: size,
  height: size,
  sizes: z
    .array(z.object({ width: size, height: size }))
    .max(100)
    .catch([]),
  tiles: z.array(z.object({ width: size, height: size.optional(), scaleFactors })).catch([]),
  preferredFormats: z.array(extension).catch([]),
  // Version 1 describes its tiles with these.
  tile_width: size.optional(),
  tile_height: size.optional(),
  scale_factors: scaleFactors.optional(),
});
type IiifImage = z.infer<typeof iiif>;

function* grid(width: number, height: number, tileWidth: number, tileHeight: number): Generator<[number, number]> {
  for (let row = 0; row * tileHeight < height; row++) {
    for (let column = 0; column * tileWidth < width; column++) yield [column, row];
  }
}

function* deepZoomTiles({ Image: image }: z.infer<typeof deepZoom>, url: string): Generator<string> {
  const { Width: width, Height: height } = image.Size;
  const { pathname, search } = new URL(url);
  const folder = image.Url ?? pathname.replace(/(?:\.\w+)?$/, '_files/');
  const finest = Math.ceil(Math.log2(Math.max(width, height)));
  for (let level = 0; level <= finest; level++) {
    const span = image.TileSize * 2 ** (finest - level);
    for (const [column, row] of grid(width, height, span, span)) {
      yield `${folder}${level}/${column}_${row}.${image.Format}${search}`;
    }
  }
}

/** Spells a size in the canonical way of each version, which is what viewers request. */
function iiifSize(image: IiifImage, version: number, width: number, height: number): string {
  if (version === 3) return width === image.width && height === image.height ? 'max' : `${width},${height}`;
  return version === 2 && width === image.width ? 'full' : `${width},`;
}

function* iiifTiles(image: IiifImage, version: number, url: string): Generator<string> {
  const base = (image.id ?? image['@id'] ?? url.replace(/\/info\.json.*/, '')).replace(/\/$/, '');
  const file = `${version === 1 ? 'native' : 'default'}.${image.preferredFormats[0] ?? 'jpg'}`;
  const address = (region: string, width: number, height: number) => {
    return `${base}/${region}/${iiifSize(image, version, width, height)}/0/${file}`;
  };
  const { tile_width: width, tile_height: height, scale_factors: factors = [1] } = image;
  const tilings = width ? [{ width, height, scaleFactors: factors }] : image.tiles;
  const levels = tilings.flatMap((tile) => tile.scaleFactors.map((scale) => ({ ...tile, scale })));
  // A picture without tiles is offered whole in a few sizes.
  if (levels.length === 0) yield* image.sizes.map((whole) => address('full', whole.width, whole.height));

  for (const tile of levels.sort((one, other) => other.scale - one.scale)) {
    const [across, down] = [tile.width * tile.scale, (tile.height ?? tile.width) * tile.scale];
    // Servers round a level's size up or down. Viewers take it from the list of sizes, where that has it.
    const listed = image.sizes.find((one) => Math.abs(one.width - image.width / tile.scale) < 1);
    for (const [column, row] of grid(image.width, image.height, across, down)) {
      const [x, y] = [column * across, row * down];
      const [w, h] = [Math.min(across, image.width - x), Math.min(down, image.height - y)];
      const region = w === image.width && h === image.height ? 'full' : `${x},${y},${w},${h}`;
      const computed = address(region, Math.ceil(w / tile.scale), Math.ceil(h / tile.scale));
      yield computed;
      if (!listed) continue;
      const listedWidth = Math.min(across / tile.scale, listed.width - x / tile.scale);
      const listedHeight = Math.min(down / tile.scale, listed.height - y / tile.scale);
      const rounded = address(region, listedWidth, listedHeight);
      if (rounded !== computed && listedWidth > 0 && listedHeight > 0) yield rounded;
    }
  }
}

/** Reads Deep Zoom's XML into the shape of its JSON. */
function parseXml(xml: string): unknown {
  const image: Record<string, unknown> = {};
  readMarkup(xml, true, {
    open(name, { url, format, tilesize, width, height }) {
      if (name === 'image') Object.assign(image, { Url: url, Format: format, TileSize: tilesize });
      if (name === 'size') image.Size = { Width: width, Height: height };
    },
    close() {},
    text() {},
  });
  return { Image: image };
}

function parse(text: string): unknown {
  try {
    return /^\s*</.test(text) ? parseXml(text) : JSON.parse(text);
  } catch {
    return undefined;
  }
}

function tilesOf(description: unknown, url: string): Iterable<string> | undefined {
  const pyramid = deepZoom.safeParse(description).data;
  if (pyramid) return deepZoomTiles(pyramid, url);
  const image = iiif.safeParse(description).data;
  const version = /(?:iiif\.io\/api\/image|iiif\/image-api)\/([123])/.exec(String(image?.['@context']))?.[1];
  return image && version ? iiifTiles(image, Number(version), url) : undefined;
}

/** Returns undefined if the text describes no zoomable picture. */
export function pictureTiles(text: string, url: string): Tiles | undefined {
  const mayDescribe = text.length < 100_000 && /TileSize|iiif/.test(text);
  const tiles = mayDescribe ? tilesOf(parse(text), url) : undefined;
  if (!tiles) return undefined;
  const addresses: string[] = [];
  for (const address of tiles) {
    if (addresses.length === MAX_PICTURE_TILES) return { addresses, isWhole: false };
    addresses.push(address);
  }
  return { addresses, isWhole: true };
}
