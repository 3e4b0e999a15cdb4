import type { Handlers } from '../../../shared/api/contract.ts';
import type { SeedRow } from '../../../shared/api/seeds.ts';
import type { Choices, Preview, RowChange, sheetMethods } from '../../../shared/api/sheet.ts';
import { Problem } from '../../../shared/problem.ts';
import { blankRow } from '../../../shared/sheet/fields.ts';
import { rebase } from '../../../shared/sheet/rebase.ts';
import { withoutPassword } from '../../../shared/url/address.ts';
import { mergeInto } from '../../seeds/sheet/merge.ts';
import { readSeedFile, type SeedFile } from '../../seeds/sheet/read-seed-file.ts';
import { writeSeedFile } from '../../seeds/sheet/write-seed-file.ts';
import type { Engine } from '../engine.ts';
import type { Workspace } from '../workspace.ts';

function read({ name, base64, choices }: { name: string; base64: string; choices: Choices }): SeedFile {
  return readSeedFile(name, Buffer.from(base64, 'base64'), choices);
}

function edit(workspace: Workspace, changes: RowChange[]): void {
  const remove: string[] = [];
  const put: SeedRow[] = [];
  for (const { before, after, typedUrl } of changes) {
    if (before && before.url !== after?.url) remove.push(before.url);
    if (!after) continue;
    const base = before ?? blankRow(after.url);
    const current = workspace.seeds.find(base.url) ?? base;
    put.push({ ...rebase(current, base, after, 'overwrite'), url: typedUrl ?? after.url });
  }
  workspace.changeSeeds(remove, put);
}

function preview(workspace: Workspace, { findings, seeds, ...file }: SeedFile): Preview {
  const knownSeeds = seeds.filter(({ url }) => workspace.seeds.find(withoutPassword(url))).length;
  return {
    ...file,
    knownSeeds,
    newSeeds: seeds.length - knownSeeds,
    refused: findings.flatMap((found) => ('error' in found ? { row: found.row, text: found.error } : [])),
    warnings: findings.flatMap((found) =>
      'seed' in found ? found.warnings.map((text) => ({ row: found.row, text })) : [],
    ),
  };
}

function importFile(workspace: Workspace, { columnProblem, seeds }: SeedFile): RowChange[] {
  if (columnProblem) throw new Problem(`${columnProblem} Choose the column to capture.`);
  const known = seeds.map(({ url }) => workspace.seeds.find(withoutPassword(url)));
  const stored = workspace.changeSeeds([], mergeInto(workspace.seeds, seeds));
  return stored.map((after, at) => ({ before: known[at] ?? null, after }));
}

export function sheetHandlers(engine: Engine): Pick<Handlers, keyof typeof sheetMethods> {
  const workspace = () => engine.session.workspace;
  return {
    'sheet.edit': (changes) => edit(workspace(), changes),
    'sheet.preview': (file) => preview(workspace(), read(file)),
    'sheet.import': (file) => importFile(workspace(), read(file)),
    'sheet.export': async ({ format }) => {
      const bytes = await writeSeedFile(workspace().listSeeds(), format);
      return { base64: bytes.toString('base64') };
    },
  };
}
