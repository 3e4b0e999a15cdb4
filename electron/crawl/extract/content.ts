// Hands a file's content to the reader of its format.
import { formatCount } from '../../../shared/quantities.ts';
import type { Reason } from '../../../shared/reasons.ts';
import { decodeText } from '../../markup/decode.ts';
import { dashAddresses, isDash, MAX_SEGMENTS } from '../../streaming/dash.ts';
import { hlsAddresses, isHls } from '../../streaming/hls.ts';
import { MAX_PLAYLIST_BYTES } from '../../streaming/playlist.ts';
import { cssMentions } from './css.ts';
import { extractXml, listMentions } from './feeds.ts';
import { extractHtml } from './html.ts';
import { MAX_MANIFEST_PICTURES, manifestFiles } from './iiif-manifest.ts';
import { MAX_PICTURE_TILES, pictureTiles } from './image-pyramids.ts';
import { jsonMentions } from './json.ts';
import { type Extraction, extraction, type Mention, mentionsOf, resolveMentions } from './reference.ts';

export type Format = 'html' | 'xhtml' | 'xml' | 'css' | 'json' | 'playlist' | 'sitemap' | 'untyped';

export interface ContentSource {
  url: string;
  format: Format;
  contentType?: string;
  searchTerms: string[];
}

export function extractContent(content: Buffer, source: ContentSource): Extraction {
  const { url, format, searchTerms } = source;
  const isHtml = format === 'html' || format === 'untyped';
  const { text, charset } = decodeText(content, { isHtml, contentType: source.contentType });
  const only = (mentions: Mention[], notes: Reason[] = []) => extraction(resolveMentions(mentions, url), { notes });
  const isMarkup = /^\s*</.test(text);

  if (format === 'css') return only(cssMentions(text));
  const tiles = format === 'json' || format === 'xml' ? pictureTiles(text, url) : undefined;
  if (tiles) {
    // The tiles count as guesses, since many servers leave out the smallest levels.
    const note: Reason = { code: 'budgetSpent', url, budget: formatCount(MAX_PICTURE_TILES, 'tile') };
    return only(mentionsOf('guessedEmbed', tiles.addresses), tiles.isWhole ? [] : [note]);
  }
  const manifest = format === 'json' ? manifestFiles(text) : undefined;
  if (manifest) {
    const note: Reason = { code: 'budgetSpent', url, budget: formatCount(MAX_MANIFEST_PICTURES, 'zoomable picture') };
    return only(mentionsOf('embed', manifest.addresses), manifest.isWhole ? [] : [note]);
  }
  if (format === 'json') return only(jsonMentions(text));
  if (isHls(text)) return only(mentionsOf('embed', hlsAddresses(text)));
  if (isDash(text) && text.length <= MAX_PLAYLIST_BYTES) {
    const segments = dashAddresses(text, url);
    const note: Reason = { code: 'tooManySegments', url, limit: MAX_SEGMENTS };
    return only(mentionsOf('embed', segments), segments.length < MAX_SEGMENTS ? [] : [note]);
  }
  if (format === 'sitemap' && !isMarkup) return only(listMentions(text));
  const isXhtml = format === 'xhtml' || (format === 'xml' && /<(?:html|svg)[\s>]/.test(text.slice(0, 1000)));
  if (format === 'html' || isXhtml || (format === 'untyped' && isMarkup)) {
    return extractHtml(text, { url, charset, searchTerms, isXml: isXhtml });
  }
  return isMarkup ? extractXml(text, url) : only([]);
}
