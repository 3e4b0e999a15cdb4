import type { Archive } from '../archive/archive.ts';
import type { BrowserSource } from '../capture/browser/tab.ts';
import { TabPool } from '../capture/browser/tab-pool.ts';
import type { Network } from '../capture/network/network.ts';
import { userAgent } from '../capture/network/messages.ts';
import { Originals } from '../capture/originals.ts';
import { Recorder } from '../capture/recorder.ts';
import { VERSION } from '../installation.ts';
import type { Secrets } from '../profile/secrets.ts';
import { WarcWriter } from '../warc/writer.ts';
import type { CrawlContext } from './context.ts';
import { CrawlFolder } from './folder/crawl-folder.ts';
import { CrawlLog } from './folder/crawl-log.ts';
import type { CrawlRecord } from './folder/crawl-record.ts';
import { Fetcher } from './fetch/fetcher.ts';
import { HostHealth } from './fetch/host-health.ts';
import type { HandRecorder } from './job/by-hand.ts';
import { LinkProcessor } from './frontier/link-processor.ts';
import { Outages } from './fetch/outages.ts';
import type { Pauses } from './pauses.ts';
import { Requester } from './fetch/requester.ts';
import { HttpClient } from './fetch/http-client.ts';
import { PageQueue } from './ranking/page-queue.ts';
import { Scheduler } from './scheduler.ts';
import { SignIns } from './fetch/sign-ins.ts';
import { Walls } from './fetch/walls.ts';
import { EchoLog } from './folder/echoes.ts';
import { KeptVisits } from './visits/kept-visits.ts';

export interface CrawlTools {
  browser: BrowserSource;
  network: Network;
  /** A recording by hand runs this in place of its seeds, and ends with it. */
  byHand?: (recorder: HandRecorder) => Promise<void>;
}

/** Adds the workspace's parts to a host's tools. */
export interface RunTools extends CrawlTools, Pick<CrawlContext, 'isKnown' | 'passedOver'> {
  secrets: Secrets;
}

interface Run extends RunTools {
  pauses: Pauses;
  signal: AbortSignal;
  fail: (error: unknown) => void;
}

function writerFor(archive: Archive, { folder, frontier, seeds }: CrawlRecord, { operator }: Network): WarcWriter {
  return new WarcWriter({
    folder: archive.paths.warcs,
    prefix: `stillweb-${folder.id}`,
    isPlain: seeds[0]?.settings.gzip === false,
    warcinfo: {
      software: `Stillweb ${VERSION}`,
      isPartOf: folder.id,
      ...(folder.settings.patchOf && { patchOf: folder.settings.patchOf }),
      robots: [...new Set(seeds.map(({ settings }) => settings.robots))].join(', '),
      'http-header-user-agent': userAgent(operator),
      ...(operator?.email && { 'http-header-from': operator.email }),
    },
    onWritten: (records) => frontier.together(() => archive.indexer.add(records)),
  });
}

/** Returns a test for the crawls that revisits may refer to. A test crawl may be discarded, so it is none. */
function lastingCrawls(archive: Archive): (crawl: string | null) => boolean {
  const known = new Map<string, boolean>();
  return (crawl) => {
    if (crawl === null) return true;
    const isLasting = known.get(crawl) ?? !CrawlFolder.mayBeTest(archive, crawl);
    known.set(crawl, isLasting);
    return isLasting;
  };
}

/** Puts together the parts of one run. */
export function assemble(
  archive: Archive,
  record: CrawlRecord,
  { browser, network, secrets, isKnown, passedOver, pauses, signal, fail }: Run,
): CrawlContext {
  const { frontier, folder, seeds } = record;
  const writer = writerFor(archive, record, network);
  const client = new HttpClient(network, signal);
  const signIns = new SignIns(seeds, secrets, client.cookies);
  const log = new CrawlLog(folder.path);
  const echoes = new EchoLog(archive, folder.id);
  for (const signIn of seeds.flatMap((seed) => signIns.of(seed) ?? [])) echoes.secrets.addSignIn(signIn);
  const shared = { archive, client, signIns, log, echoes, signal, outages: new Outages(network, pauses, signal) };
  const originals = new Originals(archive, folder.id, lastingCrawls(archive));
  const recorder = new Recorder(archive, folder.id, writer, originals);
  const requester = new Requester({ ...shared, pauses, recorder, originals });
  const walls = new Walls({ archive, frontier, client, requester });
  const queue = new PageQueue(archive, frontier, seeds, log);
  const parts = {
    ...shared,
    frontier,
    isKnown,
    passedOver,
    writer,
    originals,
    visits: new KeptVisits(archive, folder),
    requester,
    upstream: client.upstream,
    fetcher: new Fetcher({ archive, crawl: folder.id, requester, client, walls }),
    walls,
    queue,
    scheduler: new Scheduler(frontier, queue, signal, fail),
    tabs: new TabPool(browser, network.stallMs),
  };
  return { ...parts, links: new LinkProcessor(frontier, log, signIns), health: new HostHealth(parts) };
}
