// WACZ 1.1.1, which ReplayWeb.page opens.
import { basename } from 'node:path';
import { toTimestamp } from '../../../shared/url/timestamp.ts';
import { VERSION } from '../../installation.ts';
import { stepOf, type Task } from '../../task.ts';
import { ZipPacker } from './packer.ts';
import type { Selection } from './selection.ts';
import { withWarcSet } from './warc-set.ts';

function jsonLine(value: object): string {
  return `${JSON.stringify(value)}\n`;
}

function* pageList({ archive }: Selection, captures: Set<number>): Generator<string> {
  yield jsonLine({ format: 'json-pages-1.0', id: 'pages', title: 'All Pages' });
  for (const { capture, url, time, title, size, depth } of archive.pages.byDepth()) {
    if (!captures.has(capture)) continue;
    const id = `${toTimestamp(time)}-${capture}`;
    yield jsonLine({ id, url, ts: new Date(time).toISOString(), title: title || url, size, depth, seed: depth === 0 });
  }
}

/** `extras` gives further entries by their names, once it is known which captures the file holds. */
export async function writeWacz(
  selection: Selection,
  path: string,
  task: Task,
  extras: (captures: Set<number>) => Record<string, string> = () => ({}),
): Promise<void> {
  const packer = new ZipPacker(path, task.signal);
  try {
    await withWarcSet(selection, { packer, folder: 'archive' }, stepOf(task, 0, 0.8), async ({ index, captures }) => {
      await packer.add('indexes/index.cdxj', index.cdxj());
      await packer.add('pages/pages.jsonl', pageList(selection, captures));
      for (const [entry, text] of Object.entries(extras(captures))) await packer.add(entry, [text]);
    });
    const datapackage = {
      profile: 'data-package',
      wacz_version: '1.1.1',
      title: selection.title,
      created: new Date().toISOString(),
      software: `Stillweb ${VERSION}`,
      resources: packer.files.map(({ name, bytes, sha256 }) => ({
        name: basename(name),
        path: name,
        bytes,
        hash: `sha256:${sha256}`,
      })),
    };
    const { name, sha256 } = await packer.add('datapackage.json', [JSON.stringify(datapackage, null, 2)]);
    await packer.add('datapackage-digest.json', [jsonLine({ path: name, hash: `sha256:${sha256}` })]);
    await packer.finish(stepOf(task, 0.8, 1));
  } finally {
    await packer.close();
  }
}
