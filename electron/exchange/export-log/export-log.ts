// `export-log/` has two files for each export of captures. They are not journal entries, since an export may be made
// beside the archive's writer.
import { randomBytes } from 'node:crypto';
import { createReadStream, createWriteStream, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { z } from 'zod';
import { type LoggedExport, loggedExport, repositoryIdentifier } from '../../../shared/api/export-log.ts';
import { Problem } from '../../../shared/problem.ts';
import type { Archive } from '../../archive/archive.ts';
import { authorName } from '../../archive/author.ts';
import type { Capture } from '../../archive/capture.ts';
import { readJsonFile, writeJsonFile } from '../../archive/json-file.ts';
import { makeOwnFolder } from '../../archive/own-folder.ts';

const IDS_AT_ONCE = 1000;

/**
 * An export holds these seeds' crawls, but for what was closed. `captures` tells whether one has grown since, and
 * `withheld` has the record IDs of a sample of the closed captures, by which to tell whether any has opened.
 */
const seedCrawls = z.array(
  z.object({ crawl: z.string(), seed: z.string(), captures: z.int(), withheld: z.array(z.string()).optional() }),
);
const exportFile = loggedExport.extend({ seedCrawls });
export type ExportFile = z.infer<typeof exportFile>;

export function exportLogFolder({ path }: Archive): string {
  return join(path, 'export-log');
}

/** Notes an export with the IDs of its WARC records. Those name no address, so an erasure leaves them as they are. */
export async function logExport(
  archive: Archive,
  made: Omit<ExportFile, 'id' | 'at' | 'author'>,
  captures: Set<number>,
) {
  const at = new Date().toISOString();
  const id = `${at.replace(/\D/g, '')}-${randomBytes(3).toString('hex')}`;
  const folder = exportLogFolder(archive);
  function* recordIds(): Generator<string> {
    const ids = [...captures];
    for (let at = 0; at < ids.length; at += IDS_AT_ONCE)
      yield archive.captures
        .recordIdsOf(ids.slice(at, at + IDS_AT_ONCE))
        .map((recordId) => `${recordId}\n`)
        .join('');
  }
  makeOwnFolder(folder);
  await pipeline(
    recordIds(),
    createGzip({ level: 1 }),
    createWriteStream(join(folder, `${id}.records.gz`), { flush: true }),
  );
  writeJsonFile(join(folder, `${id}.json`), { id, at, author: authorName(), ...made } satisfies ExportFile);
}

/** Returns the exports, the latest first. */
export function loggedExports(archive: Archive): ExportFile[] {
  const folder = exportLogFolder(archive);
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => /^\d+-[\da-f]+\.json$/.test(name)) : [];
  return names
    .sort()
    .reverse()
    .flatMap((name) => readJsonFile(join(folder, name), exportFile) ?? [])
    .map((file) => {
      const entry = archive.journal.entries.latest('depositIdentifier', file.id);
      return { ...file, identifier: (entry && archive.journal.read(entry, repositoryIdentifier)) ?? file.identifier };
    });
}

export function withoutSeedCrawls({ seedCrawls: _seedCrawls, ...logged }: ExportFile): LoggedExport {
  return logged;
}

/** A repository often gives its identifier only after it has taken the deposit in. */
export function setIdentifier(archive: Archive, id: string, identifier: string): void {
  const known = loggedExports(archive).find((one) => one.id === id);
  if (!known)
    throw new Problem(`This archive has noted no export ${id.slice(0, 100)}. List its exports to see their IDs.`);
  if (known.identifier === identifier) return;
  archive.journal.append([{ kind: 'depositIdentifier', key: id, value: identifier, replaced: known.identifier }]);
}

/** An export whose list cannot be read may hold anything. */
async function mayHoldAny(path: string, recordIds: Set<string>): Promise<boolean> {
  const text = createGunzip();
  const reading = pipeline(createReadStream(path), text);
  reading.catch(() => {});
  try {
    for await (const line of createInterface({ input: text })) if (recordIds.has(line)) return true;
    await reading;
    return false;
  } catch {
    return true;
  } finally {
    text.destroy();
  }
}

/** Returns the exports that hold any of these captures, the latest first. */
export async function exportsHolding(archive: Archive, captures: Pick<Capture, 'recordId'>[]): Promise<LoggedExport[]> {
  const recordIds = new Set(captures.map(({ recordId }) => recordId));
  const holding: LoggedExport[] = [];
  for (const file of recordIds.size > 0 ? loggedExports(archive) : []) {
    const list = join(exportLogFolder(archive), `${file.id}.records.gz`);
    if (await mayHoldAny(list, recordIds)) holding.push(withoutSeedCrawls(file));
  }
  return holding;
}
