import type { Handlers } from '../../../shared/api/contract.ts';
import type { SeedRow } from '../../../shared/api/seeds.ts';
import type { Choices, Preset, Preview, RowChange, sheetMethods } from '../../../shared/api/sheet.ts';
import { Problem } from '../../../shared/problem.ts';
import { addressesOf, withFormerUrls } from '../../../shared/sheet/addresses.ts';
import { blankRow } from '../../../shared/sheet/fields.ts';
import { PRESETS } from '../../../shared/sheet/presets.ts';
import { rebase } from '../../../shared/sheet/rebase.ts';
import { withoutPassword } from '../../../shared/url/address.ts';
import { presetOf, savePreset } from '../../seeds/archive-settings.ts';
import { describeLiftedRefusal, describeMoved, mergeInto } from '../../seeds/sheet/merge.ts';
import { readSeedFile, type SeedFile } from '../../seeds/sheet/read-seed-file.ts';
import type { Finding } from '../../seeds/sheet/rows.ts';
import { writeSeedFile } from '../../seeds/sheet/write-seed-file.ts';
import type { Engine } from '../engine.ts';
import type { Workspace } from '../workspace.ts';

function read({ name, base64, choices }: { name: string; base64: string; choices: Choices }): SeedFile {
  return readSeedFile(name, Buffer.from(base64, 'base64'), choices);
}

/** A row that gets another address remembers the one it leaves, unless that is an undo and nothing was captured there. */
function moved({ archive }: Workspace, row: SeedRow, from: SeedRow, isUndo = false): SeedRow {
  const isKept = !isUndo || archive.holdings.crawlsOf(from.url).length > 0;
  return withFormerUrls(row, isKept ? addressesOf(from) : (from.formerUrls ?? []));
}

function edit(workspace: Workspace, changes: RowChange[]): void {
  const remove: string[] = [];
  const put: SeedRow[] = [];
  for (const { before, after, typedUrl, isUndo } of changes) {
    if (before && before.url !== after?.url) remove.push(before.url);
    if (!after) continue;
    const base = before ?? blankRow(after.url);
    const current = workspace.seeds.find(base.url) ?? base;
    const row = rebase(current, base, after, 'overwrite');
    const stored = current.url === row.url ? row : moved(workspace, row, current, isUndo);
    put.push({ ...stored, url: typedUrl ?? after.url });
  }
  workspace.changeSeeds(remove, put, { isUndo: changes.every(({ isUndo }) => isUndo) });
}

function preview({ seeds: store }: Workspace, { findings, seeds, ...file }: SeedFile): Preview {
  const known = seeds.flatMap(({ url }) => store.resolve(withoutPassword(url)) ?? []);
  const warningsOf = (found: Finding) =>
    'seed' in found
      ? [...found.warnings, ...describeMoved(store, [found.seed.url]), ...describeLiftedRefusal(store, found.seed)]
      : [];
  return {
    ...file,
    knownSeeds: new Set(known).size,
    newSeeds: seeds.length - known.length,
    refused: findings.flatMap((found) => ('error' in found ? { row: found.row, text: found.error } : [])),
    warnings: findings.flatMap((found) => warningsOf(found).map((text) => ({ row: found.row, text }))),
  };
}

function importFile(workspace: Workspace, { columnProblem, seeds }: SeedFile): RowChange[] {
  if (columnProblem) throw new Problem(`${columnProblem} Choose the column to capture.`);
  const rows = mergeInto(workspace.seeds, seeds);
  const known = rows.map(({ url }) => workspace.seeds.find(withoutPassword(url)));
  return workspace.changeSeeds([], rows).map((after, at) => ({ before: known[at] ?? null, after }));
}

export function applyPreset(workspace: Workspace, preset: Preset): void {
  workspace.write(() => {
    savePreset(workspace.archive.journal, preset);
    workspace.catalog.templates.takePreset(PRESETS[preset].template);
  });
}

export function sheetHandlers(engine: Engine): Pick<Handlers, keyof typeof sheetMethods> {
  const workspace = () => engine.session.workspace;
  return {
    'sheet.preset': () => presetOf(workspace().archive.journal),
    'sheet.setPreset': (preset) => applyPreset(workspace(), preset),
    'sheet.edit': (changes) => edit(workspace(), changes),
    'sheet.preview': (file) => preview(workspace(), read(file)),
    'sheet.import': (file) => importFile(workspace(), read(file)),
    'sheet.export': async ({ format, seeds }) => {
      const rows = seeds?.flatMap((url) => workspace().seeds.find(url) ?? []);
      const bytes = await writeSeedFile(workspace().listSeeds(rows), format);
      return { base64: bytes.toString('base64') };
    },
  };
}
