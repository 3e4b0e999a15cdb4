import { indexKey } from '../../../shared/url/index-key.ts';
import { stepOf, type Task } from '../../task.ts';
import { FolderPacker } from './packer.ts';
import type { Selection } from './selection.ts';
import { pathIndex, slugOf, withWarcSet } from './warc-set.ts';

/** Returns a rule for each address of which a closed version was included. pywb reads them in falling order. */
function accessRules({ archive, catalog, includesAny }: Selection, captures: Set<number>): string[] {
  const rules = new Map<string, string>();
  for (const id of includesAny ? captures : []) {
    const capture = archive.captures.byId(id);
    if (capture && !catalog.access.allowsCapture(capture)) rules.set(indexKey(capture.url), capture.url);
  }
  // The three signs make a rule hold for that address alone.
  const lines = Array.from(rules, ([key, url]) => `${key}### - ${JSON.stringify({ access: 'exclude', url })}\n`);
  return lines.sort().reverse();
}

/** Writes a folder in which `wayback` can be started. The classic index stays outside `indexes`, or pywb would read both. */
export async function writePywbFolder(selection: Selection, path: string, task: Task): Promise<void> {
  const packer = new FolderPacker(path, task.signal);
  const collection = `collections/${slugOf(selection.archive.name)}`;
  const folder = `${collection}/archive`;
  await withWarcSet(selection, { packer, folder }, stepOf(task, 0, 0.8), async (set) => {
    await packer.add(`${collection}/indexes/index.cdxj`, set.index.cdxj());
    const rules = accessRules(selection, set.captures);
    if (rules.length > 0) await packer.add(`${collection}/acl/access-rules.aclj`, rules);
    if (rules.length > 0) selection.notes.push('What you included by name is hidden in pywb by acl/access-rules.aclj.');
    await packer.add('index.cdx', set.index.cdx());
    await packer.add('path-index.txt', pathIndex(set, folder));
  });
  await packer.finish(stepOf(task, 0.8, 1));
}
