// Reads a ZIP file in memory. fflate either trusts the stated sizes, so that a bomb costs its full time,
// or ignores the directory, and then takes the entries of an embedded ZIP file for the outer one's.
import { inflateRawSync } from 'node:zlib';
import { codeOf } from '../../shared/problem.ts';

const SIGNATURE = { entry: 0x02014b50, zip64Locator: 0x07064b50 };
const END_OF_DIRECTORY = 'PK\x05\x06';
const METHOD = { stored: 0, deflated: 8 };
/** A 32-bit field with this value is given in the ZIP64 extra field. */
const IN_ZIP64 = 0xffffffff;

interface Entry {
  name: string;
  method: number;
  packed: Buffer;
  /** The unpacked size according to the directory, which may be false. */
  statedSize: number;
}

function readDirectoryEnd(file: Buffer): { count: number; offset: number } {
  const end = file.lastIndexOf(END_OF_DIRECTORY, -22, 'latin1');
  if (end < 0) throw new Error('the ZIP file has no directory');
  if (end < 20 || file.readUInt32LE(end - 20) !== SIGNATURE.zip64Locator) {
    return { count: file.readUInt16LE(end + 10), offset: file.readUInt32LE(end + 16) };
  }
  const end64 = readUInt64(file, end - 12);
  return { count: readUInt64(file, end64 + 32), offset: readUInt64(file, end64 + 48) };
}

function readUInt64(bytes: Buffer, at: number): number {
  return Number(bytes.readBigUInt64LE(at));
}

/** Replaces those of an entry's 32-bit values that its ZIP64 extra field gives. */
function widened(values: number[], extra: Buffer): number[] {
  if (!values.includes(IN_ZIP64)) return values;
  let field = 0;
  while (extra.readUInt16LE(field) !== 1) field += 4 + extra.readUInt16LE(field + 2);
  let taken = 0;
  return values.map((value) => (value === IN_ZIP64 ? readUInt64(extra, field + 4 + 8 * taken++) : value));
}

/** Yields the entries of the central directory. Throws if it is damaged. */
export function* listEntries(bytes: Uint8Array): Generator<Entry> {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const { count, offset } = readDirectoryEnd(file);
  for (let index = 0, at = offset; index < count; index++) {
    if (file.readUInt32LE(at) !== SIGNATURE.entry) throw new Error('the directory of the ZIP file is damaged');
    const nameEnd = at + 46 + file.readUInt16LE(at + 28);
    const extraEnd = nameEnd + file.readUInt16LE(at + 30);
    const narrow = [file.readUInt32LE(at + 24), file.readUInt32LE(at + 20), file.readUInt32LE(at + 42)];
    const [statedSize = 0, packedSize = 0, local = 0] = widened(narrow, file.subarray(nameEnd, extraEnd));
    const start = local + 30 + file.readUInt16LE(local + 26) + file.readUInt16LE(local + 28);
    yield {
      name: file.toString('utf8', at + 46, nameEnd),
      method: file.readUInt16LE(at + 10),
      packed: file.subarray(start, start + packedSize),
      statedSize,
    };
    at = extraEnd + file.readUInt16LE(at + 32);
  }
}

/** Unpacks an entry. Stops and returns undefined as soon as it comes to more than `maxBytes`. */
export function unpackEntry({ name, method, packed }: Entry, maxBytes: number): Buffer | undefined {
  if (method === METHOD.stored || packed.length === 0) return packed.length <= maxBytes ? packed : undefined;
  if (method !== METHOD.deflated) throw new Error(`${name} is compressed in an unknown way`);
  try {
    return inflateRawSync(packed, { maxOutputLength: maxBytes });
  } catch (error) {
    if (codeOf(error) === 'ERR_BUFFER_TOO_LARGE') return undefined;
    throw error;
  }
}
