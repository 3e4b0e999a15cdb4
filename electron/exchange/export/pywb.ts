import { stepOf, type Task } from '../../task.ts';
import { FolderPacker } from './packer.ts';
import type { Selection } from './selection.ts';
import { pathIndex, slugOf, withWarcSet } from './warc-set.ts';

/** Writes a folder in which `wayback` can be started. The classic index stays outside `indexes`, or pywb would read both. */
export async function writePywbFolder(selection: Selection, path: string, task: Task): Promise<void> {
  const packer = new FolderPacker(path, task.signal);
  const collection = `collections/${slugOf(selection.archive.name)}`;
  const folder = `${collection}/archive`;
  await withWarcSet(selection, { packer, folder }, stepOf(task, 0, 0.8), async (set) => {
    await packer.add(`${collection}/indexes/index.cdxj`, set.index.cdxj());
    await packer.add('index.cdx', set.index.cdx());
    await packer.add('path-index.txt', pathIndex(set, folder));
  });
  await packer.finish(stepOf(task, 0.8, 1));
}
