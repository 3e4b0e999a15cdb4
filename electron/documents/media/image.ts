import ExifReader from 'exifreader';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { likelyEncoding } from '../../markup/decode.ts';
import { type Content, type Reading, unreadable } from '../reading.ts';
import { Tags } from '../tags/tags.ts';
import { addXmp } from '../tags/xmp.ts';
import { countTiffPages } from './tiff.ts';

type Group = Record<string, { value?: unknown; description?: unknown } | undefined>;

/** Cameras write these words where nobody has typed a description. */
const CAMERA_WORDS = /^(?:[A-Z ]{2,30} (?:DIGITAL CAMERA|DSC)|DIGITAL CAMERA|default|Created with .*)$/;

/** EXIF and IPTC seldom name their encoding, and the library gives their bytes as characters. */
function decoded(text: string): string {
  if (/[^\0-\xff]/.test(text)) return text;
  const bytes = Buffer.from(text, 'latin1');
  return legacyHookDecode(bytes, likelyEncoding(bytes));
}

function addGroup(tags: Tags, prefix: string, group: object | undefined): void {
  for (const [name, values] of Object.entries((group ?? {}) as Group)) {
    for (const tag of [values].flat()) {
      const text = typeof tag?.description === 'number' ? String(tag.description) : tag?.description;
      if (typeof text === 'string' && !CAMERA_WORDS.test(text.trim())) tags.add(`${prefix}.${name}`, decoded(text));
    }
  }
}

function xmpIn(bytes: Buffer): string {
  const start = bytes.indexOf('<rdf:RDF');
  return start < 0 ? '' : bytes.toString('utf8', start, bytes.indexOf('</rdf:RDF>', start));
}

function resolutionOf(tags: Tags): string | undefined {
  const first = (name: string) => tags.get(name)[0];
  const sources = [
    [first('exif.xresolution'), first('exif.resolutionunit') ?? 'inches'],
    [first('jfif.xresolution'), first('jfif.resolution.unit')],
    [first('png.pixels.per.unit.x'), first('png.pixel.units')],
  ];
  const perInch = new Map([
    ['inches', 1],
    ['centimeters', 2.54],
    ['cm', 2.54],
    ['meters', 0.0254],
  ]);
  const dots = sources.map(([count, unit = '']) => Math.round(Number(count) * (perInch.get(unit) ?? 0))).find(Boolean);
  return dots ? `${dots} dpi` : undefined;
}

function cameraOf(tags: Tags): string {
  const [make = ''] = tags.get('exif.make');
  const [model = ''] = tags.get('exif.model');
  return model.toLowerCase().startsWith(make.toLowerCase().split(' ')[0] ?? '') ? model : `${make} ${model}`;
}

function sizeOf(tags: Tags, side: 'width' | 'height'): number | undefined {
  const names = [
    `file.image.${side}`,
    `png.image.${side}`,
    `exif.image${side === 'width' ? side : 'length'}`,
    `file.image${side}`,
    `exif.pixel${side === 'width' ? 'x' : 'y'}dimension`,
  ];
  return names
    .flatMap((name) => tags.get(name))
    .map((pixels) => Number.parseInt(pixels, 10))
    .find(Boolean);
}

/** Reads the size of the formats that hold only pixels, which the library does not measure. */
function bareSize({ bytes, mime }: Content): Reading | undefined {
  if (mime === 'image/bmp') return { width: bytes.readInt32LE(18), height: Math.abs(bytes.readInt32LE(22)) };
  const kind = bytes.toString('latin1', 8, 16);
  if (kind === 'WEBPVP8 ') return { width: bytes.readUInt16LE(26) & 0x3fff, height: bytes.readUInt16LE(28) & 0x3fff };
  if (kind !== 'WEBPVP8L') return undefined;
  const sides = bytes.readUInt32LE(21);
  return { width: (sides & 0x3fff) + 1, height: ((sides >>> 14) & 0x3fff) + 1 };
}

export function readImage(content: Content): Reading {
  const { bytes, mime } = content;
  const bare = bareSize(content);
  if (bare) return bare;
  if (!/jpeg|png|gif|webp|tiff|hei[cf]|avif/.test(mime))
    return { thin: 'Of a picture of this type, nothing more is read.' };

  const found = ExifReader.load(bytes, { expanded: true, excludeTags: { xmp: true, icc: true, thumbnail: true } });
  const tags = new Tags();
  for (const group of [found.file, found.gif, found.riff]) addGroup(tags, 'file', group);
  for (const prefix of ['exif', 'iptc', 'jfif', 'png'] as const) addGroup(tags, prefix, found[prefix]);
  addXmp(tags, xmpIn(bytes));
  const [width, height] = [sizeOf(tags, 'width'), sizeOf(tags, 'height')];
  const first = (name: string) => tags.get(`exif.${name}`)[0];
  const { Latitude, Longitude } = found.gps ?? {};
  const exposure = [
    first('exposuretime')?.concat(' s'),
    first('fnumber'),
    first('isospeedratings')?.replace(/^/, 'ISO '),
    first('focallength'),
  ];
  return {
    tags,
    width,
    height,
    pages: mime === 'image/tiff' ? countTiffPages(bytes) : undefined,
    technical: {
      Resolution: resolutionOf(tags),
      Camera: cameraOf(tags),
      Lens: first('lensmodel'),
      Exposure: exposure.filter(Boolean).join(', '),
      Taken: first('datetimeoriginal')?.replace(/^(\d+):(\d+):/, '$1-$2-'),
      Orientation: first('orientation')?.replace('top-left', ''),
      Position: Latitude && Longitude ? `${Latitude.toFixed(5)}, ${Longitude.toFixed(5)}` : undefined,
      'Made with': first('software') ?? tags.get('png.software')[0],
    },
    ...(width || /hei[cf]|avif/.test(mime) ? {} : unreadable('The picture is damaged: it does not say its size.')),
  };
}
