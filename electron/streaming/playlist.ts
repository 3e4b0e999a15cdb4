import { isDash, narrowDash } from './dash.ts';
import { isHls, narrowHls } from './hls.ts';

export const MAX_PLAYLIST_BYTES = 10_000_000;

export function mayBePlaylist(url: string, mime: string | null): boolean {
  return /mpegurl|dash\+xml/.test(mime ?? '') || /\.(?:m3u8|mpd)(?:\?|$)/i.test(url);
}

/** The playlist as players get it, in capture and in replay: with only the rendition that is kept. */
export function narrowPlaylist(content: Buffer): Buffer {
  const text = new TextDecoder().decode(content);
  if (isHls(text)) return Buffer.from(narrowHls(text));
  return isDash(text) ? Buffer.from(narrowDash(text)) : content;
}
