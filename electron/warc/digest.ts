import { createHash } from 'node:crypto';

const BASE32 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567';
const BYTES: Record<string, number> = { md5: 16, sha1: 20, sha256: 32, sha384: 48, sha512: 64 };

function fromBase32(text: string): Buffer {
  const bits = Array.from(text.toUpperCase(), (letter) => BASE32.indexOf(letter).toString(2).padStart(5, '0')).join('');
  return Buffer.from((bits.match(/.{8}/g) ?? []).map((byte) => Number.parseInt(byte, 2)));
}

/** Turns a Base32, Base64 or hex digest into `algorithm:hex`. One without a label is SHA-1, as in old files. */
export function canonicalDigest(stated: string | undefined): string | undefined {
  const [, label = 'sha1', value = ''] = stated?.trim().match(/^(?:([\w-]+):)?([\w+/-]+)=*$/) ?? [];
  const algorithm = label.toLowerCase().replace('-', '');
  const size = BYTES[algorithm];
  if (typeof size !== 'number') return undefined;
  const bytes = [Buffer.from(value, 'hex'), fromBase32(value), Buffer.from(value, 'base64')].find(
    ({ length }) => length === size,
  );
  return bytes && `${algorithm}:${bytes.toString('hex')}`;
}

/** Checks bytes against a digest. Returns undefined if none is stated, or one of an unknown kind. */
export async function matchesDigest(bytes: AsyncIterable<Uint8Array>, stated: string | undefined) {
  const [algorithm, value] = canonicalDigest(stated)?.split(':') ?? [];
  if (!algorithm) return undefined;
  const hash = createHash(algorithm);
  for await (const chunk of bytes) hash.update(chunk);
  return hash.digest('hex') === value;
}

const EMPTY_DIGESTS = new Set(Object.keys(BYTES).map((name) => `${name}:${createHash(name).digest('hex')}`));

export function isDigestOfNothing(digest: string | null): boolean {
  return EMPTY_DIGESTS.has(digest ?? '');
}
