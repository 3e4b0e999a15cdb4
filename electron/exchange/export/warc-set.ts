// Writes the WARCs of an export and their indexes, which a WACZ, a pywb collection and a bag have in common.
import { formatCount } from '../../../shared/quantities.ts';
import { plainLetters } from '../../../shared/text.ts';
import { toTimestamp } from '../../../shared/url/timestamp.ts';
import { stepOf, type Task } from '../../task.ts';
import { ROLL_BYTES } from '../../warc/writer.ts';
import { CdxIndex } from './cdx-index.ts';
import type { Copied } from './copy-captures.ts';
import type { Packer } from './packer.ts';
import type { Selection } from './selection.ts';

export interface WarcSet {
  index: CdxIndex;
  files: { name: string; from: number; to: number; captures: number[] }[];
  /** These are the IDs of the captures that are in them. */
  captures: Set<number>;
}

/** Returns a name that the validators of WACZ take, and that any system does. */
export function slugOf(name: string): string {
  const words = plainLetters(name).match(/[a-z\d]+/g);
  return words?.join('-').slice(0, 60) ?? 'archive';
}

/** Writes the WARCs into `folder`, and lends their index to `use`. */
export async function withWarcSet(
  selection: Selection,
  { packer, folder }: { packer: Packer; folder: string },
  task: Task,
  use: (set: WarcSet) => Promise<void>,
): Promise<void> {
  const copier = await selection.captures(stepOf(task, 0, 0.15));
  const copying = stepOf(task, 0.15, 1);
  const prefix = `${slugOf(selection.archive.name)}-${toTimestamp(Date.now())}`;
  const set: WarcSet = { index: new CdxIndex(), files: [], captures: selection.written };
  try {
    while (!copier.isDone) {
      const name = `${prefix}-${String(set.files.length).padStart(5, '0')}.warc.gz`;
      const file: WarcSet['files'][number] = { name, from: Infinity, to: 0, captures: [] };
      set.files.push(file);
      const note = (copied: Copied) => {
        const { id, time } = copied.capture;
        if (!copied.isSuperseded) set.index.add(file.name, copied);
        set.captures.add(id);
        file.captures.push(id);
        [file.from, file.to] = [Math.min(file.from, time), Math.max(file.to, time)];
      };
      await packer.add(`${folder}/${file.name}`, (write) => copier.writeWarc(write, copying, ROLL_BYTES, note));
    }
    const { captures, withheld, missing } = copier.counts;
    selection.taken.captures = captures;
    selection.withheld.captures = withheld;
    if (missing > 0) {
      selection.notes.push(
        `${formatCount(missing, 'revisit lacks', 'revisits lack')} an original, which this archive does not have.`,
      );
    }
    await use(set);
  } finally {
    set.index.close();
  }
}

/** Tells Wayback programs where each WARC is. */
export function pathIndex({ files }: WarcSet, folder: string): string[] {
  return files.map(({ name }) => `${name}\t${folder}/${name}\n`);
}
