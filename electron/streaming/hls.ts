import { chooseRendition } from './rendition.ts';

const GROUPS = ['AUDIO', 'VIDEO', 'SUBTITLES'];

function attribute(line: string, name: string): string | undefined {
  const match = line.match(new RegExp(`[:,]\\s*${name}=(?:"([^"]*)"|([^,]*))`));
  return match?.[1] ?? match?.[2];
}

function linesOf(playlist: string): string[] {
  return playlist.split('\n').map((line) => line.trim());
}

export function isHls(text: string): boolean {
  return /^\s*#EXTM3U/.test(text) && /#EXT-X-|#EXTINF/.test(text);
}

/** Cuts a master playlist down to one variant with its sound and subtitles. Others are returned unchanged. */
export function narrowHls(playlist: string): string {
  const lines = linesOf(playlist).filter((line) => line !== '' && (!line.startsWith('#') || line.startsWith('#EXT')));
  const variants = lines.flatMap((line, at) => {
    if (!line.startsWith('#EXT-X-STREAM-INF:')) return [];
    const height = Number(attribute(line, 'RESOLUTION')?.split('x')[1] ?? 0);
    return [{ line, at, height, bandwidth: Number(attribute(line, 'BANDWIDTH') ?? 0) }];
  });
  const pictures = variants.filter(({ height }) => height > 0);
  const chosen = chooseRendition(pictures.length > 0 ? pictures : variants);
  if (!chosen) return playlist;

  const dropped = new Set(variants.filter((variant) => variant !== chosen).flatMap(({ at }) => [at, at + 1]));
  const isForOthers = (line: string) => {
    const type = line.startsWith('#EXT-X-MEDIA:') ? attribute(line, 'TYPE') : undefined;
    if (type && GROUPS.includes(type)) return attribute(line, 'GROUP-ID') !== attribute(chosen.line, type);
    return line.startsWith('#EXT-X-I-FRAME-STREAM-INF:');
  };
  return `${lines.filter((line, at) => !dropped.has(at) && !isForOthers(line)).join('\n')}\n`;
}

/** Lists the playlists, segments, keys and headers of the chosen rendition. */
export function hlsAddresses(playlist: string): string[] {
  return linesOf(narrowHls(playlist)).flatMap((line) => {
    if (!line.startsWith('#')) return line || [];
    return /^#EXT-X-(?:MEDIA|MAP|KEY|SESSION-KEY):/.test(line) ? (attribute(line, 'URI') ?? []) : [];
  });
}
