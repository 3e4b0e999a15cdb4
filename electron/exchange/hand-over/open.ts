import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { openPromise } from 'yauzl';
import type { OpenedHandOver } from '../../../shared/api/hand-over.ts';
import { describeFinding } from '../../../shared/api/imports.ts';
import { seedRow } from '../../../shared/api/seeds.ts';
import { messageOf, Problem } from '../../../shared/problem.ts';
import { isWebUrl, withoutPassword } from '../../../shared/url/address.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { mergeHistories } from '../../catalog/editing/merge-history.ts';
import { receivedRecord } from '../../catalog/journal-mirror.ts';
import type { SeedStore } from '../../seeds/seed-store.ts';
import type { Task } from '../../task.ts';
import { collect } from '../../warc/content-coding.ts';
import { importArchives } from '../import/import-archives.ts';
import {
  changesFile,
  type HandOverManifest,
  handOverManifest,
  MANIFEST_ENTRY,
  MAX_MANIFEST_BYTES,
  parseFile,
} from './manifest.ts';
import { receiveTemplate } from './template.ts';

interface Target {
  catalog: Catalog;
  seeds: SeedStore;
}

/** Returns undefined if the file is not a zip. */
async function readManifest(path: string): Promise<HandOverManifest | undefined> {
  const name = basename(path);
  const zip = await openPromise(path).catch(() => undefined);
  if (!zip) return undefined;
  try {
    for await (const entry of zip.eachEntry()) {
      if (entry.fileName !== MANIFEST_ENTRY || entry.uncompressedSize > MAX_MANIFEST_BYTES) continue;
      const bytes = await collect(await zip.openReadStreamPromise(entry), MAX_MANIFEST_BYTES);
      return parseFile(name, bytes, handOverManifest);
    }
  } catch (error) {
    throw error instanceof Problem ? error : new Problem(`${name} is damaged (${messageOf(error)}). Ask for it again.`);
  } finally {
    zip.close();
  }
  throw new Problem(`${name} is no hand-over. If it is a web archive, import it under Add.`);
}

/** Adds the seeds and records that this archive lacks. */
function importContext({ catalog, seeds }: Target, manifest: HandOverManifest): void {
  const { archive, records, mirror, register } = catalog;
  const isSeed = (url: string) => URL.canParse(url) && isWebUrl(new URL(url)) && withoutPassword(url) === url;
  const lacking = manifest.seeds.filter(({ url }) => isSeed(url) && !mirror.seedRow(url));
  const rows = lacking.map((row) => seedRow.parse(row));
  seeds.change([], rows);

  const along = Object.entries(manifest.along).flatMap(([id, received]) => {
    const before = mirror.received(id);
    if (!before && records.byId(id)) return [];
    return [[id, { ...received, isAlong: before ? before.isAlong : true }] as const];
  });
  const all = [...Object.entries(manifest.records), ...along];
  const known = mirror.handedOverIds();
  const changes = all.flatMap(([key, received]) => {
    // A record that this archive drafted for itself goes on inheriting here.
    const replaced = mirror.received(key) ?? null;
    const value = records.byId(key) && !replaced ? null : receivedRecord.parse(received);
    return known.has(key) && JSON.stringify(value) === JSON.stringify(replaced)
      ? []
      : { kind: 'received', key, value, replaced };
  });
  archive.journal.append(changes);
  archive.cache.transaction(() => {
    for (const [id, { number }] of all) register.entries.numberOf(id, number);
  });
}

/** Imports a hand-over or a file of changes. A second import changes nothing. */
export async function openHandOver(target: Target, path: string, task: Task): Promise<OpenedHandOver> {
  const { catalog } = target;
  const name = basename(path);
  const manifest = await readManifest(path);
  const warnings: string[] = [];
  const template = manifest && receiveTemplate(catalog, manifest);
  if (manifest) {
    importContext(target, manifest);
    const hasCaptures = Object.values(manifest.records).some(({ standIn }) => !standIn);
    if (hasCaptures)
      warnings.push(...(await importArchives(catalog.archive, [path], task)).findings.map(describeFinding));
  } else if ((await stat(path)).size > MAX_MANIFEST_BYTES) {
    throw new Problem(`${name} is no whole hand-over or file of changes. Ask for it again.`);
  }
  const { fields } = manifest ?? parseFile(name, await readFile(path), changesFile);
  await catalog.catchUp(task);
  const undecided = fields.map((field) => ({ field }));
  const merged = await mergeHistories(catalog, undecided, task);
  const ids = Object.keys(manifest?.records ?? {});
  const received = ids.flatMap((id) => catalog.records.byId(id)?.number ?? []);
  return {
    ...merged,
    unknown: manifest ? ids.length - received.length : merged.unknown,
    received: manifest ? received : null,
    template,
    warnings,
  };
}
