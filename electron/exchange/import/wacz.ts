// Unpacks the entries of a WACZ, each under a name of our own, so that no entry chooses where it is written.
import { createHash, randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { type Entry, openPromise, type ZipFile } from 'yauzl';
import { z } from 'zod';
import { messageOf, Problem } from '../../../shared/problem.ts';
import { canonicalDigest } from '../../warc/digest.ts';
import { isSystemError } from '../../warc/faults.ts';
import { ARCHIVE_NAME } from '../../warc/lenient/reader.ts';
import { Bomb, isBomb, type Source } from '../../warc/lenient/source.ts';

const MAX_ENTRIES = 100_000;
const MAX_MANIFEST_BYTES = 50_000_000;
const MANIFEST = 'datapackage.json';
const ESCAPES = /^(?:[a-z]:|\/)|(?:^|\/)\.\.(?:\/|$)/i;
/** Entries are read in the order of these kinds. */
const KINDS = { records: ARCHIVE_NAME, wacz: /\.wacz$/i, pages: /(?:^|\/)pages\/[^/]+\.jsonl$/ };

const manifest = z.object({ resources: z.array(z.object({ path: z.string(), hash: z.string().optional() })) });

interface UnpackedEntry {
  kind: keyof typeof KINDS;
  /** The unpacked file is valid until the next entry is read. */
  path: string;
  source: Source;
}

async function openZip(path: string): Promise<{ zip: ZipFile; entries: Map<Entry, string> }> {
  const zip = await openPromise(path, { autoClose: false, decodeStrings: false });
  try {
    if (zip.entryCount > MAX_ENTRIES) throw new Error(`it has over ${MAX_ENTRIES} entries`);
    const entries = new Map<Entry, string>();
    for await (const entry of zip.eachEntry()) entries.set(entry, entry.fileNameRaw.toString().replaceAll('\\', '/'));
    return { zip, entries };
  } catch (error) {
    zip.close();
    throw error;
  }
}

export async function isWacz(path: string): Promise<boolean> {
  if (/\.wacz$/i.test(path)) return true;
  const opened = await openZip(path).catch(() => undefined);
  opened?.zip.close();
  const names = [...(opened?.entries.values() ?? [])];
  return (
    names.some((name) => name.endsWith(MANIFEST)) &&
    names.some((name) => KINDS.records.test(name) || KINDS.wacz.test(name))
  );
}

/** Returns the entry's digest, or undefined if it cannot be unpacked. yauzl enforces the stated size. */
async function unpack(zip: ZipFile, entry: Entry, path: string, source: Source): Promise<string | undefined> {
  if (isBomb(entry.compressedSize, entry.uncompressedSize)) return void source.lose(null, new Bomb().message);
  source.unpacked(entry.uncompressedSize);
  const hash = createHash('sha256');
  try {
    const bytes = await zip.openReadStreamPromise(entry);
    bytes.on('data', (chunk: Buffer) => hash.update(chunk));
    await pipeline(bytes, createWriteStream(path), { signal: source.signal });
    return `sha256:${hash.digest('hex')}`;
  } catch (error) {
    if (source.signal.aborted || isSystemError(error)) throw error;
    return void source.lose(null, `It cannot be unpacked (${messageOf(error)}).`);
  }
}

async function statedDigests(path: string): Promise<Map<string, string | undefined>> {
  try {
    const { resources } = manifest.parse(JSON.parse(await readFile(path, 'utf8')));
    return new Map(resources.map((resource) => [resource.path, canonicalDigest(resource.hash)]));
  } catch {
    return new Map();
  }
}

/** `sourceFor` makes an entry's source from its name and its share of the progress. */
export async function* entriesOf(
  wacz: string,
  whole: Source,
  sourceFor: (name: string, from: number, to: number) => Source,
): AsyncGenerator<UnpackedEntry, void> {
  const { zip, entries } = await openZip(wacz).catch((error: unknown) => {
    throw new Problem(`It is no WACZ that can be read (${messageOf(error)}). Download or export it again.`);
  });
  const path = join(whole.scratch, randomUUID());
  try {
    const isManifest = ([entry, name]: [Entry, string]) =>
      name === MANIFEST && entry.uncompressedSize < MAX_MANIFEST_BYTES;
    const [manifestEntry] = [...entries].find(isManifest) ?? [];
    if (manifestEntry) await unpack(zip, manifestEntry, path, sourceFor(MANIFEST, 0, 0));
    const digests = await statedDigests(path);
    let done = 0;
    for (const kind of ['records', 'wacz', 'pages'] as const) {
      for (const [entry, name] of entries) {
        if (!KINDS[kind].test(name) || name.startsWith('__MACOSX/')) continue;
        const source = sourceFor(name, done / zip.fileSize, (done + entry.compressedSize) / zip.fileSize);
        done += entry.compressedSize;
        if (ESCAPES.test(name)) source.warn(null, 'Its name leads out of the WACZ. Nothing was written there.');
        const digest = await unpack(zip, entry, path, source);
        const stated = digests.get(name);
        if (digest && stated?.startsWith('sha256:') && stated !== digest)
          source.warn(null, `It does not match its digest in ${MANIFEST}.`);
        if (digest) yield { kind, path, source };
      }
    }
  } finally {
    zip.close();
    await rm(path, { force: true });
  }
}
