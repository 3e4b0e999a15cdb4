// The register of cases lists the takedowns and the erasures, and writes the takedowns into the journal.
import { randomUUID } from 'node:crypto';
import type { AddressTarget, Erasure } from '../../shared/api/erasure.ts';
import type { LoggedExport } from '../../shared/api/export-log.ts';
import {
  type TakedownCase,
  type TakedownNote,
  type TakedownPreview,
  type TakedownRequest,
  targetsOf,
} from '../../shared/api/takedowns.ts';
import { grouped } from '../../shared/grouped.ts';
import { Problem } from '../../shared/problem.ts';
import type { Archive } from '../archive/archive.ts';
import type { Capture } from '../archive/capture.ts';
import { addressMatcher, listErasures } from '../archive/erasures.ts';
import { LIFT, liftOf, readRules, readTakedowns, TAKEDOWN } from '../catalog/access/takedowns.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { normalized } from '../erasure/select.ts';
import { exportsHolding, loggedExports, withoutSeedCrawls } from '../exchange/export-log/export-log.ts';
import { copiesOf, linkedFiles, versionsCoveredBy } from './coverage.ts';

function asStored(target: AddressTarget): AddressTarget {
  return normalized(target) as AddressTarget;
}

function save({ journal }: Archive, id: string, note: TakedownNote): void {
  const { target, also, askedBy, reason, erasures, exports } = note;
  const value = { target, also, askedBy, reason, erasures, exports };
  journal.append([{ kind: TAKEDOWN, key: id, value, replaced: journal.entries.latest(TAKEDOWN, id)?.value ?? null }]);
}

/** Returns the cases, the latest first. */
export function listCases(archive: Archive): TakedownCase[] {
  const { journal } = archive;
  const rules = grouped(readRules(journal), ({ id }) => id);
  const stateOf = (id: string) => ({
    versions: versionsCoveredBy(archive, rules.get(id) ?? []).length,
    lifted: liftOf(journal, id),
  });
  const erasures = listErasures(journal);
  const takedowns = readTakedowns(journal);
  const ofTakedowns = takedowns.map(({ erasures: ids, exports: _exports, ...takedown }): TakedownCase => {
    const own = erasures.filter(({ id }) => ids.includes(id));
    const erased = own.length > 0 ? own.reduce((sum, { versions }) => sum + versions, 0) : null;
    return { ...takedown, erased, ...stateOf(takedown.id) };
  });
  const asked = new Set(takedowns.flatMap((takedown) => takedown.erasures));
  const ofErasures = erasures
    .filter(({ id }) => !asked.has(id))
    .map(({ id, at, author, target, reason, versions }): TakedownCase => {
      return { id, at, author, target, reason, also: [], askedBy: null, erased: versions, ...stateOf(id) };
    });
  return [...ofTakedowns.reverse(), ...ofErasures].sort((one, other) => other.at - one.at);
}

export function caseWithId(archive: Archive, id: string): TakedownCase {
  const found = listCases(archive).find((one) => one.id === id);
  if (!found) throw new Problem(`There is no case ${id}. Take its ID from the register of takedowns.`);
  return found;
}

/** Returns the exports that hold what a case covers, or what a takedown has erased. */
export async function exportsOfCase(archive: Archive, id: string): Promise<LoggedExport[]> {
  const { journal } = archive;
  const rules = readRules(journal).filter((rule) => rule.id === id);
  const holding = await exportsHolding(archive, versionsCoveredBy(archive, rules));
  const noted = readTakedowns(journal).find((one) => one.id === id)?.exports ?? [];
  const ids = new Set([...noted, ...holding.map((one) => one.id)]);
  return loggedExports(archive)
    .filter((one) => ids.has(one.id))
    .map(withoutSeedCrawls);
}

function versionsAt(archive: Archive, target: AddressTarget): Capture[] {
  return versionsCoveredBy(archive, [{ ...asStored(target), id: '' }]);
}

/** Returns the other addresses at which the target's content stands. */
export function copiesAt(catalog: Catalog, target: AddressTarget): string[] {
  return copiesOf(catalog, versionsAt(catalog.archive, target)).map(({ url }) => url);
}

export async function previewTakedown(catalog: Catalog, target: AddressTarget): Promise<TakedownPreview> {
  const versions = versionsAt(catalog.archive, target);
  return {
    versions: versions.length,
    addresses: new Set(versions.map(({ url }) => url)).size,
    ...(await linkedFiles(catalog, versions)),
    exports: await exportsHolding(catalog.archive, versions),
  };
}

/** An address that was never captured can be taken down too, which closes its later captures. */
export function addTakedown(archive: Archive, request: TakedownRequest): TakedownCase {
  const id = randomUUID();
  const target = asStored(request.target);
  const also = request.also.map((url) => asStored({ url, isPrefix: false }).url);
  save(archive, id, { ...request, target, also: [...new Set(also)], erasures: [], exports: [] });
  return caseWithId(archive, id);
}

export function liftCase(archive: Archive, id: string, isLifted: boolean): void {
  const { target, lifted } = caseWithId(archive, id);
  if ('seed' in target) throw new Problem('The erasure of a seed closes nothing, so there is nothing to lift.');
  if (isLifted === (lifted !== null)) return;
  archive.journal.append([{ kind: LIFT, key: id, value: isLifted || null, replaced: !isLifted || null }]);
}

/** Erases what a takedown covers, one address after another. If that fails, the rest stays hidden. */
export async function eraseCase(
  archive: Archive,
  id: string,
  erase: (target: AddressTarget, reason: string) => Promise<Erasure>,
): Promise<TakedownCase> {
  const takedown = readTakedowns(archive.journal).find((one) => one.id === id);
  if (!takedown) throw new Problem(`There is no takedown ${id}. Take its ID from the register of takedowns.`);
  // Which exports hold a version cannot be told once it is gone.
  const note = { ...takedown, exports: (await exportsOfCase(archive, id)).map((one) => one.id) };
  save(archive, id, note);
  liftCase(archive, id, false);
  for (const target of targetsOf(takedown)) {
    // An erasure heeds case, so an address that differs only in that stays hidden.
    const isErased = addressMatcher(target);
    if (!versionsCoveredBy(archive, [{ ...target, id }]).some(({ url }) => isErased(url))) continue;
    note.erasures = [...note.erasures, (await erase(target, takedown.reason)).id];
    save(archive, id, note);
  }
  return caseWithId(archive, id);
}
