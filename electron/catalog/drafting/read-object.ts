import { z } from 'zod';
import { type ElementTexts, elementTexts, withinLimit } from '../../../shared/metadata/elements.ts';
import { messageOf } from '../../../shared/problem.ts';
import { formatBytes, formatCount } from '../../../shared/quantities.ts';
import { describeReason } from '../../../shared/reasons.ts';
import type { Archive } from '../../archive/archive.ts';
import type { Capture } from '../../archive/capture.ts';
import { renderingOf, snapshotTextsOf } from '../../archive/rendering.ts';
import { sourceOf } from '../../archive/document-source.ts';
import type { Describer } from '../../documents/describer.ts';
import type { Description, Source } from '../../documents/description.ts';
import { withRecognized } from '../../documents/ocr/recognizer.ts';
import { languageOf } from '../../search/stems.ts';
import type { VersionText } from '../../search/terms.ts';
import { namedOriginal } from '../copies.ts';
import { languageFiles } from '../ocr/languages.ts';
import { recognizedPagesOf, unreadPages } from '../ocr/ocr-files.ts';
import type { Draft, Placement } from '../tables/records.ts';
import type { Found } from './objects.ts';
import { renderedText, sentText, withoutShared } from './page-text.ts';

const MAX_RENDERED_BYTES = 2_000_000;
const MAX_HARVESTED_BYTES = 5_000_000;
/** An embedded picture below either is an icon or a rule. */
const CONTENT_IMAGE = { shortSide: 40, longSide: 80 };

/** This is the body of a `urn:record:IDENTIFIER` resource record. The latest for an identifier counts. */
const harvestedRecord = z.object({
  /** This is the repository's address. */
  source: z.string(),
  /** This is the address of the object itself. */
  url: z.string().optional(),
  mime: z.string().optional(),
  elements: elementTexts.default({}),
  isDeleted: z.boolean().optional(),
});
export type HarvestedRecord = z.input<typeof harvestedRecord>;

/** `isUnreadable` is set if the file is empty, damaged or locked by a password. */
export type FileDraft = Draft & { isUnreadable?: true };

export interface Reading {
  /** These facts replace those of the index, since only the content could tell them. */
  corrections: Partial<Placement>;
  draft: FileDraft;
  text?: VersionText;
  /** This is false if the file may have more text than could be read. */
  isSound?: boolean;
  /** This is the key of the object that it may be a copy of. */
  original?: string;
  scan?: { pages: number[]; isPicture: boolean; awaitsOcr: boolean };
}

function withinLimits(elements: ElementTexts): ElementTexts {
  const entries = Object.entries(elements).map(([name, texts]) => [name, withinLimit(texts)] as const);
  return Object.fromEntries(entries.filter(([, texts]) => texts.length > 0));
}

function extentOf({ pages, width, height }: Description, size: number): string[] {
  return [
    // A picture's pages are worth naming only if it has several.
    pages && (pages > 1 || !width) ? formatCount(pages, 'page') : '',
    width && height ? `${width} × ${height} pixels` : '',
    formatBytes(size),
  ];
}

function isIcon({ width, height }: Description): boolean {
  if (!width || !height) return false;
  return Math.min(width, height) < CONTENT_IMAGE.shortSide || Math.max(width, height) < CONTENT_IMAGE.longSide;
}

/** Scripts may have given the page its title and its text, and may have hidden some of what was sent. */
async function asRendered(archive: Archive, capture: Capture, { bytes }: Source, sent: Description) {
  const stored = renderingOf(archive, capture, 'text');
  if (!stored) return { title: sent.elements.title, ...sentText(sent) };
  const rendered = (await archive.content(stored, MAX_RENDERED_BYTES)).toString();
  const page = archive.pages.find(capture.url, capture.crawl);
  const shown = page?.title;
  const wasSent = (title: string) =>
    sent.elements.title?.includes(title) ||
    Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes(`>${title}<`);
  // The markup of a route is its document's, and may hold the text of other routes.
  const isRoute = capture.url.includes('#');
  const { isScripted, ...text } = renderedText(
    rendered,
    sentText(sent),
    !isRoute && sent.text.length > rendered.length * 1.1,
  );
  return {
    title: shown && (isRoute || !wasSent(shown)) ? [shown] : sent.elements.title,
    ...(isScripted && page?.via
      ? withoutShared(text, await textsOfPages(archive, capture, [page.via, page.seed]))
      : text),
  };
}

/** Returns what the browser showed of other pages in the same crawl. */
function textsOfPages(archive: Archive, { url: own, crawl }: Capture, urls: string[]): Promise<string[]> {
  const others = [...new Set(urls)].filter((url) => url !== own);
  const stored = others.flatMap((url) => renderingOf(archive, { crawl, url }, 'text') ?? []);
  return Promise.all(stored.map((text) => archive.content(text, MAX_RENDERED_BYTES).then(String, () => '')));
}

/** Adds the text that OCR has read in a scan, and tells whether it has more to read. */
export function withOcr(archive: Archive, capture: Capture, sent: Description) {
  const { scannedPages: pages, mime } = sent;
  if (!pages) return { description: sent, isOcr: false };
  const recognized = recognizedPagesOf(archive, capture);
  const awaitsOcr = unreadPages(pages, recognized, Object.keys(languageFiles(archive))).length > 0;
  const read = withRecognized(sent, recognized);
  const isPicture = mime.startsWith('image/') && pages.length === 1;
  return { description: read ?? sent, isOcr: read !== undefined, scan: { pages, isPicture, awaitsOcr } };
}

/** Adds the lines that only a snapshot has. */
async function withSnapshots(archive: Archive, capture: Capture, text: string, menus: string): Promise<string> {
  const lines = new Set<string>();
  for (const snapshot of snapshotTextsOf(archive, capture))
    for (const line of String(await archive.content(snapshot, MAX_RENDERED_BYTES)).split('\n')) lines.add(line);
  if (lines.size === 0) return text;
  for (const line of `${text}\n${menus}`.split('\n')) lines.delete(line);
  return [text, ...lines].join('\n');
}

async function readStored(archive: Archive, describer: Describer, placement: Placement, capture: Capture) {
  const source = await sourceOf(archive, capture);
  const { description, isOcr, scan } = withOcr(archive, capture, await describer.describe(source));
  if (placement.kind === 'image' && placement.isEmbedded && isIcon(description)) return undefined;
  const { title = [], own, menus } = await asRendered(archive, capture, source, description);
  const { mime, technical, pages, webPage } = description;
  const elements = withinLimits({
    ...description.elements,
    title,
    'format.extent': extentOf(description, source.size),
  });
  const thin = capture.truncated ? 'Only the beginning of the file was captured.' : description.thin;
  const draft: FileDraft = { elements, technical, thin, pages };
  if (description.isUnreadable) draft.isUnreadable = true;
  const text = {
    title: elements.title?.[0] ?? '',
    // The markup of a route is its document's.
    heading: capture.url.includes('#') ? '' : (webPage?.heading ?? ''),
    own: await withSnapshots(archive, capture, own, menus),
    menus,
    language: languageOf(own, elements.language?.[0]),
    isOcr,
  };
  const isSound = own !== '' || description.thin === undefined;
  return {
    corrections: { mime },
    draft,
    text,
    isSound,
    scan,
    original: namedOriginal(capture.url, webPage?.canonical),
  };
}

async function readHarvested(archive: Archive, capture: Capture): Promise<Reading | undefined> {
  const body = await archive.content(capture, MAX_HARVESTED_BYTES);
  const {
    source,
    url = capture.url,
    mime = '',
    elements,
    isDeleted,
  } = harvestedRecord.parse(JSON.parse(body.toString()));
  if (isDeleted) return undefined;
  const corrections = { url, mime, seed: source, seeds: [source], size: 0 };
  return { corrections, draft: { elements: withinLimits(elements), technical: {} } };
}

function emptyReading(why: Pick<FileDraft, 'thin' | 'isUnreadable'>): Reading {
  return { corrections: {}, draft: { elements: {}, technical: {}, ...why } };
}

/** Returns undefined for what turns out to be no object. One that cannot be read still has a record, which says why. */
export async function readObject(archive: Archive, describer: Describer, found: Found): Promise<Reading | undefined> {
  const { placement, capture, reason } = found;
  if (!capture) {
    const why = reason ? ` (${describeReason(reason)})` : '';
    return emptyReading({ thin: `The file is not in the archive${why}.` });
  }
  try {
    return await (placement.kind === 'harvested'
      ? readHarvested(archive, capture)
      : readStored(archive, describer, placement, capture));
  } catch (error) {
    const reading = emptyReading({ thin: `The stored file cannot be read: ${messageOf(error)}`, isUnreadable: true });
    // Without a source it is read again, even if the next capture has the same content.
    return { ...reading, corrections: { source: '' } };
  }
}
