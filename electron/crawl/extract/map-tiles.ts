// Recognizes a map's tiles among a page's requests, and works out those that panning and zooming would request.
import { formatCount } from '../../../shared/quantities.ts';
import { type Extraction, extraction } from './reference.ts';

export const MAX_MAP_TILES = 1000;
const MAX_ZOOM = 24;
/** A reader is taken to pan this many tiles past the first view, and to zoom out by this many levels. */
const MARGIN = 1;
const LEVELS_OUT = 3;
/** An address with more numbers than this is taken for no tile. */
const MAX_NUMBERS = 20;

/** Which of `x` and `y` is the column makes no difference here. */
interface Tile {
  zoom: number;
  x: number;
  y: number;
}

interface Layer {
  /** Holds the tiles in the order of their requests. */
  tiles: (Tile & { origin: string })[];
  pathOf(tile: Tile): string;
}

interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** Groups addresses that differ only in three adjacent numbers, of which the first or last may be a zoom level. */
function layersOf(urls: string[]): Layer[] {
  const layers = new Map<string, Layer>();
  for (const url of urls) {
    const { origin, host, pathname, search } = new URL(url);
    // The odd parts are the numbers.
    const parts = (pathname + search).split(/(\d+)/);
    if (parts.length > MAX_NUMBERS * 2) continue;
    for (let first = 1; first + 4 < parts.length; first += 2) {
      for (const [zoomAt, xAt, yAt] of [
        [first, first + 2, first + 4],
        [first + 4, first, first + 2],
      ] as const) {
        const tile = { origin, zoom: Number(parts[zoomAt]), x: Number(parts[xAt]), y: Number(parts[yAt]) };
        if (tile.zoom > MAX_ZOOM || Math.max(tile.x, tile.y) >= 2 ** tile.zoom) continue;
        const fill = (zoom: string, x: string, y: string) =>
          parts.with(zoomAt, zoom).with(xAt, x).with(yAt, y).join('');
        // A layer may be spread over hosts such as a.tiles.example and b.tiles.example.
        const key = `${host.replace(/^[^.]*?[a-z\d]\.(?=.*[a-z])/, '')} ${fill('{z}', '{x}', '{y}')}`;
        const layer = layers.get(key) ?? { tiles: [], pathOf: ({ zoom, x, y }) => fill(`${zoom}`, `${x}`, `${y}`) };
        layer.tiles.push(tile);
        layers.set(key, layer);
      }
    }
  }
  return [...layers.values()].filter(isPyramid);
}

/** A map has a square of four tiles on one level, and beneath one of its tiles another on the next. */
function isPyramid({ tiles }: Layer): boolean {
  const seen = new Set(tiles.map(({ zoom, x, y }) => `${zoom} ${x} ${y}`));
  const has = (zoom: number, x: number, y: number) => seen.has(`${zoom} ${x} ${y}`);
  return tiles.some(({ zoom, x, y }) => {
    const isCorner = has(zoom, x + 1, y) && has(zoom, x, y + 1) && has(zoom, x + 1, y + 1);
    return isCorner && (has(zoom - 1, x >> 1, y >> 1) || has(zoom - 2, x >> 2, y >> 2));
  });
}

/** Clients choose among a layer's hosts by the remainder of a sum, so that a tile always has one address. */
function originChooser({ tiles }: Layer): (tile: Tile) => string {
  const count = new Set(tiles.map(({ origin }) => origin)).size;
  const sums = [({ x, y }: Tile) => x + y, ({ zoom, x, y }: Tile) => x * 2 ** zoom + y, ({ x, y }: Tile) => x + 2 * y];
  for (const sum of sums) {
    const origins = new Map(tiles.map((tile) => [sum(tile) % count, tile.origin]));
    if (tiles.every((tile) => origins.get(sum(tile) % count) === tile.origin)) {
      return (tile) => origins.get(sum(tile) % count) ?? '';
    }
  }
  return () => tiles[0]?.origin ?? '';
}

function boxOf(tiles: Tile[]): Box {
  const [xs, ys] = [tiles.map(({ x }) => x), tiles.map(({ y }) => y)];
  return { left: Math.min(...xs), right: Math.max(...xs) + 1, top: Math.min(...ys), bottom: Math.max(...ys) + 1 };
}

/** Returns the part of a level that is wanted: the first view's area, or around it a window of the same size. */
function boxAt({ left, right, top, bottom }: Box, levelsIn: number, zoom: number): Box {
  const scale = 2 ** levelsIn;
  const span = (from: number, to: number) => {
    const middle = ((from + to) / 2) * scale;
    const half = ((to - from) / 2) * Math.max(1, scale) + (levelsIn > 0 ? 0 : MARGIN);
    return [Math.max(0, Math.floor(middle - half)), Math.min(2 ** zoom, Math.ceil(middle + half))] as const;
  };
  const [across, down] = [span(left, right), span(top, bottom)];
  return { left: across[0], right: across[1], top: down[0], bottom: down[1] };
}

/** Yields a box's tiles in rings around its middle. */
function* outwards({ left, right, top, bottom }: Box, zoom: number): Generator<Tile> {
  const [middleX, middleY] = [Math.floor((left + right) / 2), Math.floor((top + bottom) / 2)];
  for (let ring = 0; ring <= Math.max(right - left, bottom - top) / 2 + 1; ring++) {
    for (let y = Math.max(top, middleY - ring); y <= Math.min(bottom - 1, middleY + ring); y++) {
      const stride = Math.abs(y - middleY) === ring ? 1 : ring * 2;
      for (let x = middleX - ring; x <= middleX + ring; x += stride) if (x >= left && x < right) yield { zoom, x, y };
    }
  }
}

/** Yields the first view's level, those further out, and those further in as far as the page zoomed. */
function* wantedTiles({ tiles }: Layer): Generator<Tile> {
  const first = tiles[0]?.zoom ?? 0;
  const view = boxOf(tiles.filter(({ zoom }) => zoom === first));
  const deepest = Math.max(...tiles.map(({ zoom }) => zoom));
  for (let zoom = first; zoom >= Math.max(0, first - LEVELS_OUT); zoom--) {
    yield* outwards(boxAt(view, zoom - first, zoom), zoom);
  }
  for (let zoom = first + 1; zoom <= deepest; zoom++) yield* outwards(boxAt(view, zoom - first, zoom), zoom);
}

/** `requested` lists what a visit of the page requested, in order. */
export function mapTiles(requested: string[], pageUrl: string): Extraction {
  // A Deep Zoom picture's tiles look like a map's, but its description has named them all.
  const described = new Set(requested.map((url) => url.replace(/(?:\.\w+)?(?:\?.*)?$/, '')));
  const candidates = requested.filter(
    (url) => !url.includes('_files/') || !described.has(url.replace(/_files\/.*/, '')),
  );
  const found = extraction([]);
  const known = new Set(requested);
  for (const layer of layersOf(candidates)) {
    const originOf = originChooser(layer);
    for (const tile of wantedTiles(layer)) {
      const url = originOf(tile) + layer.pathOf(tile);
      if (known.has(url) || !URL.canParse(url)) continue;
      if (found.references.length === MAX_MAP_TILES) {
        found.notes.push({ code: 'budgetSpent', url: pageUrl, budget: formatCount(MAX_MAP_TILES, 'map tile') });
        return found;
      }
      known.add(url);
      found.references.push({ url, kind: 'guessedEmbed' });
    }
  }
  return found;
}
