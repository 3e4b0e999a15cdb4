import type { PassedOver } from '../../shared/api/seeds.ts';
import type { Archive } from '../archive/archive.ts';
import type { TabPool } from '../capture/browser/tab-pool.ts';
import type { Upstream } from '../capture/network/upstream.ts';
import type { Originals } from '../capture/originals.ts';
import type { WarcWriter } from '../warc/writer.ts';
import type { CrawlLog } from './folder/crawl-log.ts';
import type { Fetcher } from './fetch/fetcher.ts';
import type { Frontier } from './tables/frontier.ts';
import type { HostHealth } from './fetch/host-health.ts';
import type { LinkProcessor } from './frontier/link-processor.ts';
import type { Outages } from './fetch/outages.ts';
import type { Requester } from './fetch/requester.ts';
import type { HttpClient } from './fetch/http-client.ts';
import type { PageQueue } from './ranking/page-queue.ts';
import type { Scheduler } from './scheduler.ts';
import type { SignIns } from './fetch/sign-ins.ts';
import type { Walls } from './fetch/walls.ts';
import type { EchoLog } from './folder/echoes.ts';
import type { KeptVisits } from './visits/kept-visits.ts';

/** Holds the parts of a running crawl that its jobs work with. */
export interface CrawlContext {
  readonly archive: Archive;
  readonly frontier: Frontier;
  readonly links: LinkProcessor;
  readonly queue: PageQueue;
  readonly scheduler: Scheduler;
  readonly fetcher: Fetcher;
  readonly requester: Requester;
  readonly client: HttpClient;
  readonly signIns: SignIns;
  readonly outages: Outages;
  readonly health: HostHealth;
  readonly walls: Walls;
  readonly upstream: Upstream;
  readonly tabs: TabPool;
  readonly writer: WarcWriter;
  readonly originals: Originals;
  readonly visits: KeptVisits;
  readonly log: CrawlLog;
  readonly echoes: EchoLog;
  readonly signal: AbortSignal;
  /** Tells whether an earlier e-print crawl has judged the document at this address. */
  readonly isKnown: (url: string) => Promise<boolean>;
  /** Tells why nothing may be fetched for a seed any more, if its row has come to say so. */
  readonly passedOver: (seed: string) => PassedOver | undefined;
}
