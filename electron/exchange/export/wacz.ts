// WACZ 1.1.1, which ReplayWeb.page opens.
import { basename } from 'node:path';
import { toTimestamp } from '../../../shared/url/timestamp.ts';
import type { StoredPage } from '../../archive/tables/page-index.ts';
import { VERSION } from '../../installation.ts';
import { stepOf, type Task } from '../../task.ts';
import { ZipPacker } from './packer.ts';
import type { Selection } from './selection.ts';
import { withWarcSet } from './warc-set.ts';

/** A player holds the texts of all pages in memory. */
const MAX_TEXT = 100_000;

function jsonLine(value: object): string {
  return `${JSON.stringify(value)}\n`;
}

const LIST = { format: 'json-pages-1.0', id: 'pages', title: 'All Pages' };
export const PAGES_HEADER = jsonLine(LIST);

export function pageLine({ capture, url, time, title, size, depth }: StoredPage, text?: string): string {
  const id = `${toTimestamp(time)}-${capture}`;
  return jsonLine({
    id,
    url,
    ts: new Date(time).toISOString(),
    title: title || url,
    size,
    depth,
    seed: depth === 0,
    text,
  });
}

function* pageList(selection: Selection, captures: Set<number>): Generator<string> {
  const { archive, catalog } = selection;
  yield jsonLine({ ...LIST, hasText: true });
  for (const page of archive.pages.byDepth()) {
    const version = captures.has(page.capture) ? archive.captures.byId(page.capture) : undefined;
    if (!version) continue;
    const record = catalog.records.byUrl(page.url);
    yield pageLine(page, (record && selection.textOf(record, version).slice(0, MAX_TEXT).toWellFormed()) || undefined);
  }
}

/** Adds the description of the package, and reads all back. */
export async function finishWacz(packer: ZipPacker, about: { title: string; description?: string }, task: Task) {
  const datapackage = {
    profile: 'data-package',
    wacz_version: '1.1.1',
    ...about,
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
  await packer.finish(task);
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
    const about = { title: selection.title, description: selection.collection?.record.description };
    await finishWacz(packer, about, stepOf(task, 0.8, 1));
  } finally {
    await packer.close();
  }
}
