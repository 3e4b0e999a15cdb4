import { readFileSync, statSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import type { SeedRow } from '../../../shared/api/seeds.ts';
import type { OwnSettings } from '../../../shared/api/settings.ts';
import { Problem } from '../../../shared/problem.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { parseSeeds } from '../../seeds/typed-seeds.ts';

export interface GivenSeeds {
  count: number;
  /** A line for each argument or row that is no seed. */
  refused: string[];
  /** Puts the seeds into the spreadsheet, with the settings of the command line over their own. */
  addTo(workspace: Workspace, settings: OwnSettings): SeedRow[];
}

function linesOf(argument: string): string[] {
  if (/^https?:/i.test(argument)) return [argument];
  if (/^[^/]*\.(?:csv|tsv|xlsx?|ods)$|^[./\\].*\.(?:csv|tsv|xlsx?|ods)$/i.test(argument)) {
    throw new Problem(
      `${argument} is a spreadsheet, which Stillweb cannot read yet. Save its addresses as a text file, one a line.`,
    );
  }
  if (statSync(argument, { throwIfNoEntry: false })?.isFile())
    return legacyHookDecode(readFileSync(argument), 'utf-8').split(/[\r\n]/);
  if (/^[^/]*\.txt$|^(?:\.{0,2}[/\\][^/]|[a-z]:\\)/i.test(argument))
    throw new Problem(`There is no file ${argument}. Check its name and folder.`);
  return [argument];
}

/** Reads the addresses and files of `stillweb capture`. A bad one stops no other. */
export async function readSeedArguments(args: string[], _column?: string): Promise<GivenSeeds> {
  const unread: string[] = [];
  const lines = args.flatMap((text) => {
    try {
      return linesOf(text);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      unread.push(error.message);
      return [];
    }
  });
  const { urls, refused } = parseSeeds(lines);
  return {
    count: urls.length,
    refused: [...unread, ...refused.map(({ reason }) => reason)],
    addTo: (workspace, settings) => workspace.addSeeds(urls, settings),
  };
}
