// Reads sound and video files, of which only the beginning may be at hand.
import { parseWebStream } from 'music-metadata';
import { formatDuration } from '../../../shared/quantities.ts';
import type { Content, Reading } from '../reading.ts';
import { Tags } from '../tags/tags.ts';

/** An MP4 or QuickTime track's header ends with its size, which the library leaves out. */
function trackSize(bytes: Buffer): { pixelWidth: number; pixelHeight: number } | undefined {
  for (let at = bytes.indexOf('tkhd', 4); at > 0; at = bytes.indexOf('tkhd', at + 4)) {
    const length = bytes.readUInt32BE(at - 4);
    const end = at - 4 + length;
    if ((length !== 92 && length !== 104) || end > bytes.length || bytes.readUInt16BE(end - 8) === 0) continue;
    return { pixelWidth: bytes.readUInt16BE(end - 8), pixelHeight: bytes.readUInt16BE(end - 4) };
  }
  return undefined;
}

export async function readRecording({ bytes, mime, size }: Content): Promise<Reading> {
  const stream = new Blob([new Uint8Array(bytes)]).stream();
  const found = await parseWebStream(
    stream,
    { mimeType: mime, size: Math.max(size, bytes.length) },
    { skipCovers: true },
  ).catch(() => undefined);
  if (!found) return { thin: 'Only the type and size of this recording could be read.' };

  const { common, format } = found;
  const tags = new Tags();
  tags.add('media.title', common.title);
  for (const artist of common.artists ?? []) tags.add('media.artist', artist);
  tags.add('media.comment', common.description?.[0] ?? common.comment?.[0]?.text);
  tags.add('media.date', common.date ?? common.year?.toString());
  tags.add('media.copyright', common.copyright);
  const video = trackSize(bytes) ?? format.trackInfo.find((track) => track.video)?.video;
  return {
    tags,
    width: video?.pixelWidth,
    height: video?.pixelHeight,
    technical: {
      Duration: format.duration ? formatDuration(format.duration * 1000) : undefined,
      Sound: format.codec,
      'Sample rate': format.sampleRate ? `${format.sampleRate} Hz` : undefined,
      Album: common.album,
    },
  };
}
