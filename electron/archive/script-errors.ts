// A page's thumbnail notes the errors of its scripts. A message may quote a secret, so only its checksum is kept.
import { crc32 } from 'node:zlib';
import type { Archive } from './archive.ts';
import type { Capture } from './capture.ts';

const FIELD = 'Stillweb-Script-Errors';
const NONE = 'none';

/** Addresses and figures are left out, since they differ from one visit to the next. */
export function signatureOf({ message }: { message: string }): string {
  return crc32(message.replace(/\bhttps?:\S+|\d+/g, '')).toString(16);
}

export function scriptErrorsField(signatures: string[]): Record<string, string> {
  return { [FIELD]: [...new Set(signatures)].join(' ') || NONE };
}

/** Returns the signatures, or undefined if the thumbnail's maker did not note any. */
export async function readScriptErrors(archive: Archive, thumbnail: Capture): Promise<string[] | undefined> {
  const noted = await archive.open(thumbnail, async ({ fields }) => fields.get(FIELD.toLowerCase()));
  return noted?.split(' ').filter((signature) => signature !== NONE);
}
