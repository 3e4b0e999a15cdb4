import { existsSync, readFileSync, statSync } from 'node:fs';
import type { SeedRow } from '../../../shared/api/seeds.ts';
import type { OwnSettings } from '../../../shared/api/settings.ts';
import { codeOf, Problem } from '../../../shared/problem.ts';
import { blankRow } from '../../../shared/sheet/fields.ts';
import { checkFileSize } from '../../../shared/sheet/file-size.ts';
import { parseSeedAddress } from '../../../shared/sheet/passwords.ts';
import { withoutPassword } from '../../../shared/url/address.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { rowsToAdd } from '../../seeds/new-rows.ts';
import { describeLiftedRefusal, describeMoved, mergeRow } from '../../seeds/sheet/merge.ts';
import { readSeedFile, type SeedFile } from '../../seeds/sheet/read-seed-file.ts';
import { warn } from './terminal/output.ts';

export interface GivenSeeds {
  count: number;
  /** This has a line for each argument or row that is no seed. */
  refused: string[];
  /** Puts the seeds into the spreadsheet, with the settings of the command line over their own. */
  addTo(workspace: Workspace, settings: OwnSettings): SeedRow[];
}

function readBytes(path: string): Buffer {
  try {
    const stats = statSync(path);
    if (!stats.isFile() && !stats.isFIFO()) throw new Problem(`${path} is not a file. Name a seed list.`);
    checkFileSize(path, stats.size);
    return readFileSync(path);
  } catch (error) {
    if (error instanceof Problem) throw error;
    if (codeOf(error) === 'ENOENT') throw new Problem(`There is no file ${path}. Check its name and folder.`);
    throw new Problem(
      `${path} cannot be read (${codeOf(error)}). Check that you may open it, and that it is not in use.`,
    );
  }
}

export function readSeedPath(path: string, column?: string): SeedFile {
  const file = readSeedFile(path, readBytes(path), { column });
  if (file.columnProblem)
    throw new Problem(`${path}: ${file.columnProblem} Name the one to capture with --column NAME.`);
  return file;
}

/** A missing `seeds.csv` must not be taken for a host. */
function isPath(argument: string): boolean {
  if (/^https?:/i.test(argument)) return false;
  if (/^[^/]*\.(?:txt|csv|tsv|xlsx?|ods)$|^(?:\.{0,2}[/\\][^/]|[a-z]:\\)/i.test(argument)) return true;
  return existsSync(argument) && statSync(argument).isFile();
}

function readArgument(argument: string, column: string | undefined, refused: string[]): SeedRow[] {
  if (!isPath(argument)) return [blankRow(parseSeedAddress(argument).href)];
  const { notes, findings, seeds } = readSeedPath(argument, column);
  notes.forEach(warn);
  for (const finding of findings) {
    const place = `${argument}, row ${finding.row}`;
    if ('error' in finding) refused.push(`${place}: ${finding.error}`);
    if ('seed' in finding) for (const warning of finding.warnings) warn(`${place}: ${warning}`);
  }
  return seeds;
}

/** Reads the addresses and files of `stillweb capture`. A bad one stops no other. */
export async function readSeedArguments(args: string[], column?: string): Promise<GivenSeeds> {
  const refused: string[] = [];
  const seeds = new Map<string, SeedRow>();
  for (const argument of args) {
    try {
      for (const seed of readArgument(argument, column, refused)) {
        const key = withoutPassword(seed.url);
        seeds.set(key, mergeRow(seeds.get(key), seed));
      }
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      refused.push(error.message);
    }
  }
  return {
    count: seeds.size,
    refused,
    addTo(workspace, settings) {
      describeMoved(workspace.seeds, [...seeds.keys()]).forEach(warn);
      for (const seed of seeds.values()) describeLiftedRefusal(workspace.seeds, seed).forEach(warn);
      return workspace.changeSeeds([], rowsToAdd(workspace.seeds, [...seeds.values()], settings));
    },
  };
}
