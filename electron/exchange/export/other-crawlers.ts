import type { Task } from '../../task.ts';
import { browsertrixConfig } from '../crawlers/browsertrix.ts';
import { CrawlConfig } from '../crawlers/crawl-config.ts';
import { heritrixJob } from '../crawlers/heritrix.ts';
import { FolderPacker } from './packer.ts';
import type { Selection } from './selection.ts';
import { writeSingleFile } from './single-file.ts';

function crawlConfigOf(selection: Selection): CrawlConfig | undefined {
  const seeds = selection.seeds();
  if (seeds.length === 0) return undefined;
  const order = new CrawlConfig(selection.archive.name, seeds, selection.operator);
  selection.taken.seeds = order.seeds.length;
  return order;
}

export async function writeBrowsertrixConfig(selection: Selection, path: string, task: Task): Promise<void> {
  const order = crawlConfigOf(selection);
  if (!order) return;
  await writeSingleFile(path, [browsertrixConfig(order)], task);
  selection.notes.push('The top of the file lists what differs from Stillweb:', ...order.notes);
}

export async function writeHeritrixJob(selection: Selection, path: string, task: Task): Promise<void> {
  const order = crawlConfigOf(selection);
  if (!order) return;
  const packer = new FolderPacker(path, task.signal);
  for (const [name, text] of Object.entries(heritrixJob(order))) await packer.add(name, text);
  await packer.finish(task);
  selection.notes.push('Its notes.txt lists what differs from Stillweb:', ...order.notes);
}
