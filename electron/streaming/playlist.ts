import { isDash, narrowDash } from './dash.ts';
import { isHls, narrowHls } from './hls.ts';

export const MAX_PLAYLIST_BYTES = 10_000_000;

export function mayBePlaylist(url: string, mime: string | null): boolean {
  return /mpegurl|dash\+xml/.test(mime ?? '') || /\.(?:m3u8|mpd)(?:\?|$)/i.test(url);
}

/** Cuts a playlist down to the rendition that is kept. Players get this in capture and in replay. */
export function narrowPlaylist(content: Buffer): Buffer {
  const text = new TextDecoder().decode(content);
  if (isHls(text)) return Buffer.from(narrowHls(text));
  return isDash(text) ? Buffer.from(narrowDash(text)) : content;
}
