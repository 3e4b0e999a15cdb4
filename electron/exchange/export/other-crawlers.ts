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
  const config = new CrawlConfig(selection.archive.name, seeds, selection.operator);
  selection.taken.seeds = config.seeds.length;
  return config;
}

export async function writeBrowsertrixConfig(selection: Selection, path: string, task: Task): Promise<void> {
  const config = crawlConfigOf(selection);
  if (!config) return;
  await writeSingleFile(path, [browsertrixConfig(config)], task);
  selection.notes.push('The top of the file lists what differs from Stillweb:', ...config.notes);
}

export async function writeHeritrixJob(selection: Selection, path: string, task: Task): Promise<void> {
  const config = crawlConfigOf(selection);
  if (!config) return;
  const packer = new FolderPacker(path, task.signal);
  for (const [name, text] of Object.entries(heritrixJob(config))) await packer.add(name, text);
  await packer.finish(task);
  selection.notes.push('Its notes.txt lists what differs from Stillweb:', ...config.notes);
}
