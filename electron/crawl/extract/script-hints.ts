// Scripts are run, not parsed. These are the few addresses that no run is sure to ask for.
import { type Mention, mentionsOf } from './reference.ts';

const MEDIA = 'm3u8|mpd|mp4|m4[av]|webm|og[gav]|mp3|wav|flv|swf|vtt|srt';
const IMAGE = 'png|jpe?g|gif|webp|avif|svg';
const QUOTED_MEDIA = new RegExp(
  String.raw`["']([^"'\s<>{}+]{0,2000}\w\.(?:${MEDIA})(?:\?[^"'\s<>]{0,2000})?)["']`,
  'gi',
);
const FILE = new RegExp(String.raw`^[^\s"'<>{}]*\w\.(?:${MEDIA}|${IMAGE})(?:\?\S*)?$`, 'i');
const QUOTED_PAGE =
  /["']([^"'\s<>{}+]{0,2000}\w\.(?:s?html?|php|aspx?|jsp|cfm|pdf)(?:\?[^"'\s<>]{0,2000})?)["'](?!\s*\+)/gi;
const QUOTED_IMAGE = new RegExp(String.raw`["']([^"'\s<>{}+]{0,2000}\w\.(?:${IMAGE}))["']`, 'gi');
const NAVIGATION =
  /(?:\blocation(?:\.href)?\s*=|\blocation\.(?:assign|replace)\(|\bopen\()\s*["']([^"'<>{}]{1,2000})["'](?!\s*\+)/g;

function firstGroups(code: string, pattern: RegExp): (string | undefined)[] {
  return Array.from(code.matchAll(pattern), (match) => match[1]?.replaceAll('\\/', '/'));
}

/** A player fetches its film only when someone presses Play. */
export function mediaHints(code: string): Mention[] {
  return mentionsOf('guessedEmbed', firstGroups(code, QUOTED_MEDIA));
}

/** Finds the targets and rollover images in an `onclick`, `onmouseover` or `javascript:` attribute. */
export function handlerHints(code: string): Mention[] {
  const sends = /\b(?:POST|PUT|DELETE)\b|\.(?:post|submit)\(|\bconfirm\(/.test(code);
  const links = [...firstGroups(code, NAVIGATION), ...firstGroups(code, QUOTED_PAGE)];
  return [
    ...mentionsOf('guessedLink', links).map((mention) => ({ ...mention, acts: sends || undefined })),
    ...mentionsOf('guessedEmbed', firstGroups(code, QUOTED_IMAGE)),
    ...mediaHints(code),
  ];
}

export function dataAttributeHints(name: string, value: string): Mention[] {
  if (value.length < 2000 && FILE.test(value)) return mentionsOf('guessedEmbed', [value]);
  if (name === 'data-href' && /^[\w./]/.test(value)) return mentionsOf('guessedLink', [value]);
  return /^[[{]/.test(value) ? mediaHints(value) : [];
}
