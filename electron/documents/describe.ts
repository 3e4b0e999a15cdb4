// Picks a file's reader, and turns what it finds into a description.
import { messageOf } from '../../shared/problem.ts';
import { formatBytes, formatCount } from '../../shared/quantities.ts';
import { oneLine } from '../../shared/text.ts';
import { isHtmlType } from '../markup/html.ts';
import { type Description, MAX_TEXT_CHARACTERS } from './description.ts';
import { readHtml } from './html/html.ts';
import { ZIPPED_OFFICE } from './identify.ts';
import { type Content, type Reading, rethrowIfFatal, unreadable } from './reading.ts';
import { isoDate } from './tags/dates.ts';
import { elementsOf } from './tags/elements.ts';
import type { Mapping } from './tags/mapping-file.ts';
import { Tags } from './tags/tags.ts';

const MODIFIED = [
  'dc.date.modified',
  'dc.modified',
  'article.modified.time',
  'ld.datemodified',
  'og.updated.time',
  'last.modified',
  'revised',
  'pdf.moddate',
  'office.modified',
  'xmp.modifydate',
];

/** Outside these sizes a picture holds no readable line, or takes too much memory. */
const SCAN = { types: /^image\/(?:png|jpeg|gif|webp|tiff)$/, longSide: 300, shortSide: 40, pixels: 60_000_000 };

function asScan(mime: string, reading: Reading): Reading {
  const { width = 0, height = 0, pages = 1 } = reading;
  const isLargeEnough = Math.max(width, height) >= SCAN.longSide && Math.min(width, height) >= SCAN.shortSide;
  if (!SCAN.types.test(mime) || !isLargeEnough || width * height > SCAN.pixels) return reading;
  return { ...reading, scannedPages: Array.from({ length: pages }, (_, at) => at + 1) };
}

/** Every reader but HTML's is loaded when it is first needed. */
async function read(content: Content): Promise<Reading> {
  const { mime, bytes } = content;
  if (bytes.length === 0) return unreadable('The file is empty.');
  if (isHtmlType(mime)) return readHtml(content);
  if (mime === 'application/pdf') return (await import('./pdf/pdf.ts')).readPdf(bytes);
  if (mime === 'application/postscript') return (await import('./postscript/postscript.ts')).readPostScript(bytes);
  if (mime === 'application/x-dvi') return (await import('./dvi/dvi.ts')).readDvi(bytes);
  if (mime === 'application/rtf') return (await import('./office/rtf.ts')).readRtf(bytes);
  if (/x-cfb|msword|ms-(?:excel|powerpoint)$/.test(mime))
    return (await import('./office/binary.ts')).readBinary(content);
  if (ZIPPED_OFFICE.test(mime)) {
    return (await import('./office/zipped.ts')).readZipped(content);
  }
  if (mime === 'image/svg+xml') return (await import('./media/svg.ts')).readSvg(content);
  if (mime.startsWith('image/')) return asScan(mime, (await import('./media/image.ts')).readImage(content));
  if (/^(?:audio|video)\/|\/ogg$/.test(mime)) return (await import('./media/recording.ts')).readRecording(content);
  if (/^text\/|[/+](?:xml|json)$/.test(mime)) return (await import('./plain-text.ts')).readPlainText(content);
  return { thin: 'Files of this type are not read, so only the type and size are known.' };
}

function damaged(error: unknown): Reading {
  rethrowIfFatal(error);
  return {
    ...unreadable('The file is damaged or cut short, and could not be read.'),
    technical: { Fault: messageOf(error) },
  };
}

function wordsIn(text: string): number {
  let words = 0;
  let wasBlank = true;
  for (let at = 0; at < text.length; at++) {
    const isBlank = text.charCodeAt(at) <= 32;
    if (wasBlank && !isBlank) words++;
    wasBlank = isBlank;
  }
  return words;
}

function lengthOf(text: string, isCut: boolean): string | undefined {
  if (!text) return undefined;
  return `${isCut ? 'More than ' : ''}${formatCount(wordsIn(text), 'word')}`;
}

export async function describe(content: Content, mapping: Mapping, withLayout: boolean): Promise<Description> {
  const reading = await read(content).catch(damaged);
  const { mime = content.mime, tags = new Tags(), text: whole = '', pages, width, height } = reading;
  const text = whole.slice(0, MAX_TEXT_CHARACTERS).trim();
  const isTextCut = reading.isTextCut === true || whole.length > MAX_TEXT_CHARACTERS;
  const modified = MODIFIED.flatMap((name) => tags.get(name))[0];
  const facts = {
    Length: lengthOf(text, isTextCut),
    ...reading.technical,
    Modified: modified && isoDate(modified),
    Text: isTextCut ? `Only the first ${formatCount(MAX_TEXT_CHARACTERS, 'character')} are kept` : undefined,
  };
  const technical: Record<string, string> = {};
  for (const [label, value] of Object.entries(facts))
    if (value?.trim()) technical[label] = oneLine(value.slice(0, 300));

  const isTooLarge = content.isCut && !/^(?:audio|video)\//.test(mime);
  const tooLarge = `The file is too large to read whole: only its first ${formatBytes(content.bytes.length)} were looked at.`;
  return {
    mime,
    elements: elementsOf(tags, mapping, mime.includes('html') ? undefined : text.slice(0, 3000)),
    text,
    pages,
    width,
    height,
    technical,
    thin: isTooLarge ? tooLarge : reading.thin,
    isUnreadable: isTooLarge ? undefined : reading.isUnreadable,
    lacks: isTooLarge || reading.isUnreadable ? undefined : reading.lacks,
    layout: withLayout ? reading.layout : undefined,
    webPage: reading.webPage,
    scannedPages: isTooLarge ? undefined : reading.scannedPages,
  };
}
