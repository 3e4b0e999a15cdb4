// Documents how the captures in a bag were made and judged. Nothing here names what is withheld or was not chosen.
import { join } from 'node:path';
import { withoutAccounts } from '../../../../shared/sheet/passwords.ts';
import type { Archive } from '../../../archive/archive.ts';
import { readLines } from '../../../archive/line-file.ts';
import type { Access } from '../../../catalog/access/access.ts';
import { CrawlFolder } from '../../../crawl/folder/crawl-folder.ts';
import { reportOfCapture } from '../../../quality/report/capture-report.ts';
import { asHtml } from '../../../quality/report/formats/html.ts';
import { parseLogLine } from '../../../crawl/folder/log-line.ts';
import { qualityOfSeeds, type SeedQuality } from '../../../quality/review/seed-quality.ts';
import { stepOf, type Task } from '../../../task.ts';
import type { Packer } from '../packer.ts';
import type { Selection } from '../selection.ts';
import { describeUnaccepted, signOffsCsv } from './sign-offs.ts';

const FOLDER = 'data/metadata/submissionDocumentation';

type View = Pick<Access, 'allowsSeed' | 'allowsUrl'>;

const asJson = (value: unknown) => [`${JSON.stringify(value, null, 2)}\n`];

function settingsOf({ id, settings }: CrawlFolder, view: View): string {
  const { startedAt, software, kind, source } = settings;
  const seeds = settings.seeds.filter(({ url }) => view.allowsSeed(url));
  // The settings of another program's crawl are not known.
  const known = source ? seeds.map(({ url }) => ({ url })) : seeds;
  const plain = (_name: string, value: unknown) => (typeof value === 'string' ? withoutAccounts(value) : value);
  return `${JSON.stringify({ id, startedAt, software, kind, importedFrom: source?.files, seeds: known }, plain, 2)}\n`;
}

function* logOf(folder: CrawlFolder, view: View): Generator<string> {
  for (const { text } of readLines(join(folder.path, 'crawl.log'), 0)) {
    const line = parseLogLine(text);
    if (!line || !view.allowsSeed(line.source) || !view.allowsUrl(line.url)) continue;
    if (!line.via || view.allowsUrl(line.via)) yield `${text}\n`;
    // An address that was never fetched is known only from the page that is withheld.
    else if (line.status > 0) yield `${text.replace(/^((?:\S+\s+){5})\S+/, '$1-')}\n`;
  }
}

/** Returns, for each crawl that the bag has something of, what may be named in it. */
function viewsOf(selection: Selection, captures: Set<number>): Map<string, View> {
  const { archive, access, wholeSeeds, isEverything } = selection;
  const seeds = selection.seedsConcerned();
  const crawls = new Set<string | null | undefined>();
  const urls = new Set<string | undefined>();
  // Of a seed that was not chosen whole, only what is in the bag is named.
  const isPartial = !isEverything && [...seeds].some((seed) => !wholeSeeds.has(seed));
  for (const id of captures) {
    const capture = archive.captures.byId(id);
    crawls.add(capture?.crawl);
    if (isPartial) urls.add(capture?.url);
  }
  // One version of an address may be closed while another is open.
  const allowsIn = (crawl: string, url: string) => {
    const own = archive.captures.inCrawl(crawl, url);
    return own.length > 0 ? own.some((capture) => access.allowsCapture(capture)) : access.allowsUrl(url);
  };
  const viewOf = (crawl: string): View => ({
    allowsSeed: (seed) => (isEverything || seeds.has(seed)) && selection.takes(seed, crawl) && access.allowsSeed(seed),
    allowsUrl: (url) => (!isPartial || urls.has(url)) && allowsIn(crawl, url),
  });
  // A crawl from which files are only borrowed is not itself deposited.
  const isDeposited = (id: string) => !selection.accepted || [...seeds].some((seed) => selection.takes(seed, id));
  const ids = CrawlFolder.ids(archive).filter((id) => crawls.has(id) && isDeposited(id));
  return new Map(ids.map((id) => [id, viewOf(id)]));
}

/** A patch is judged with the capture that it mends. */
async function qualityOf(
  archive: Archive,
  { id, settings }: CrawlFolder,
  view: View,
  task: Task,
): Promise<SeedQuality[]> {
  if (settings.kind === 'patch') return [];
  const all = await qualityOfSeeds(archive, id, (url) => view.allowsUrl(url), task);
  return all.filter(({ seed }) => view.allowsSeed(seed));
}

export async function addDocumentation(selection: Selection, captures: Set<number>, packer: Packer, task: Task) {
  const { archive } = selection;
  const views = [...viewsOf(selection, captures)];
  const judged: SeedQuality[] = [];
  for (const [at, [id, view]] of views.entries()) {
    const folder = new CrawlFolder(archive, id);
    const step = stepOf(task, at / views.length, (at + 1) / views.length);
    await packer.add(`${FOLDER}/${id}/settings.json`, [settingsOf(folder, view)]);
    await packer.add(`${FOLDER}/${id}/crawl.log`, logOf(folder, view));
    const report = await reportOfCapture(archive, id, { access: view, task: stepOf(step, 0, 0.3) });
    await packer.add(`${FOLDER}/${id}/report.html`, asHtml(report));

    const seeds = await qualityOf(archive, folder, view, stepOf(step, 0.3, 1));
    if (seeds.length === 0) continue;
    const signOffs = seeds.map(({ seed, signOff }) => signOff ?? { seed, verdict: null });
    await packer.add(`${FOLDER}/${id}/quality.json`, asJson(seeds.map(({ signOff: _signOff, ...quality }) => quality)));
    await packer.add(`${FOLDER}/${id}/sign-off.json`, asJson(signOffs));
    judged.push(...seeds);
  }
  await packer.add(`${FOLDER}/sign-offs.csv`, [signOffsCsv(judged)]);
  const unaccepted = describeUnaccepted(judged);
  if (unaccepted) selection.notes.push(unaccepted);
}
