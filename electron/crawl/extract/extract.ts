// Finds what a stored response refers to, without running it.
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { messageOf } from '../../../shared/problem.ts';
import { formatBytes } from '../../../shared/quantities.ts';
import type { Archive } from '../../archive/archive.ts';
import type { Exchange } from '../../capture/recorder.ts';
import { mayBePlaylist } from '../../streaming/playlist.ts';
import { codingsOf, collect, decoded } from '../../warc/content-coding.ts';
import type { Format } from './content.ts';
import { headerMentions } from './headers.ts';
import { type Extraction, extraction, resolveMentions } from './reference.ts';
import { extractThread } from './thread.ts';

/** This is a little over the largest sitemap that the standard allows. */
const MAX_PARSED_BYTES = 55_000_000;

/** `document` is anything shown as a page or frame. HTML that a script fetched is read where the script puts it. */
export type Use = 'document' | 'sitemap' | 'embed';

function formatOf(url: string, mime: string | null, use: Use): Format | undefined {
  if (use === 'sitemap' || (use === 'document' && /sitemap[^/]*\.xml\.gz$/i.test(url))) return 'sitemap';
  if (mime === 'text/html') return use === 'document' ? 'html' : undefined;
  if (mayBePlaylist(url, mime)) return 'playlist';
  if (mime === 'image/svg+xml' || mime === 'application/xhtml+xml') return 'xhtml';
  if (mime === 'text/css' || /\.css(?:\?|$)/i.test(url)) return 'css';
  if (/[/+]xml$|\/xsl$/.test(mime ?? '') || /\.dzi(?:\?|$)/i.test(url)) return 'xml';
  if (/[/+]json$/.test(mime ?? '') || /\.webmanifest(?:\?|$)/.test(url)) return 'json';
  return mime === null && use === 'document' ? 'untyped' : undefined;
}

/** Playlists, manifests and descriptions of zoomable pictures are often served with no telling name or type. */
function sniffedFormat(mime: string | null, payload: Buffer | undefined): Format | undefined {
  if (!payload || !/^$|text\/plain|octet-stream/.test(mime ?? '')) return undefined;
  const opening = payload.toString('latin1', 0, 300);
  if (/^\s*#EXTM3U|<MPD[\s>]/.test(opening)) return 'playlist';
  if (/<Image\s/.test(opening)) return 'xml';
  return /^\s*\{/.test(opening) ? 'json' : undefined;
}

/** A large download with no type is read only if it begins as markup or a playlist does. */
function opensAsText(opening: Buffer): boolean {
  return /^\s*(?:[<#]|$)/.test(legacyHookDecode(opening, 'UTF-8'));
}

export async function extract(
  archive: Archive,
  exchange: Exchange,
  use: Use,
  searchTerms: string[],
): Promise<Extraction> {
  const { capture, head, payload } = exchange;
  const fromHeaders = resolveMentions(headerMentions(head.fields), capture.url);
  const format = formatOf(capture.url, capture.mime, use) ?? sniffedFormat(capture.mime, payload);
  if (!format) return extraction(fromHeaders);

  let content: Buffer;
  try {
    if (format === 'untyped' && !payload && !opensAsText(await archive.content(capture, 1024)))
      return extraction(fromHeaders);
    content = await (payload
      ? collect(decoded([payload], codingsOf(head.fields)), MAX_PARSED_BYTES)
      : archive.content(capture, MAX_PARSED_BYTES));
    if (format === 'sitemap') content = await collect(decoded([content], ['gzip']), MAX_PARSED_BYTES);
  } catch (error) {
    return extraction(fromHeaders, {
      notes: [`${capture.url} could not be unpacked to find its links (${messageOf(error)}).`],
    });
  }

  const contentType = head.fields.get('content-type');
  const outcome = await extractThread.request({
    source: { bytes: content, url: capture.url, format, contentType, searchTerms },
  });
  if ('failure' in outcome) {
    return extraction(fromHeaders, { notes: [`${capture.url} was not searched for links. ${outcome.failure}`] });
  }
  const found = outcome.response;
  if (content.length === MAX_PARSED_BYTES && format !== 'untyped') {
    found.notes.push(`Only the first ${formatBytes(MAX_PARSED_BYTES)} of ${capture.url} were searched for links.`);
  }
  return { ...found, references: [...fromHeaders, ...found.references] };
}
