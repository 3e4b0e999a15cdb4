import { refuseForEprints } from '../../../shared/scope/documents.ts';
import { refuseFile } from '../../../shared/scope/rules.ts';
import { withoutFragment } from '../../../shared/url/address.ts';
import { FetchFailure } from '../../capture/network/failure.ts';
import { fileFields, navigationFields } from '../../capture/network/messages.ts';
import type { WebRequest } from '../../capture/network/upstream.ts';
import type { Originals } from '../../capture/originals.ts';
import type { Exchange, Recorder, RecordOptions } from '../../capture/recorder.ts';
import { type HttpHead, mimeOf, statusOf } from '../../warc/http-head.ts';
import { type CrawlLog, FAILURE_CODES } from '../folder/crawl-log.ts';
import type { CrawlSeed } from '../frontier/crawl-seed.ts';
import type { Discovery } from '../frontier/entry.ts';
import type { HttpClient, SendOptions } from './http-client.ts';
import { MAX_OUTAGE_RETRIES, type Outages } from './outages.ts';
import type { Pauses } from '../pauses.ts';
import type { SignIns } from './sign-ins.ts';
import { Skipped } from '../frontier/skipped.ts';
import type { EchoLog } from '../folder/echoes.ts';

const MAX_UNRECORDED_BYTES = 1_000_000;

export interface CrawlRequest extends Discovery {
  attempts?: number;
  /** If true, a response that is already stored is not reused. */
  fresh?: boolean;
  /** Holds the browser's own request, which is sent as it is and without delay. */
  fromTab?: { request: WebRequest; linger?: RecordOptions['linger'] };
  /** This is set when a person is browsing, who may log in at any moment. */
  byHand?: { isLogIn: boolean };
}

interface Dependencies {
  client: HttpClient;
  recorder: Recorder;
  originals: Originals;
  signIns: SignIns;
  pauses: Pauses;
  outages: Outages;
  log: CrawlLog;
  echoes: EchoLog;
  signal: AbortSignal;
}

/** Rules and quotas do not apply to a recording by hand, a robots.txt or a sitemap. */
function isExempt({ byHand, role, hops }: CrawlRequest): boolean {
  return byHand !== undefined || role === 'sitemap' || /PR*$/.test(hops);
}

/** Makes a crawl's requests: with its cookies and sign-ins, within its quotas, and with a line in the log. */
export class Requester {
  private readonly outageRetries = new Map<string, number>();

  constructor(private readonly dependencies: Dependencies) {}

  /** Returns the request without its password, which the client adds as the server asks for it. */
  requestFor(wanted: Pick<CrawlRequest, 'url' | 'via' | 'role' | 'fromTab'>): WebRequest {
    return wanted.fromTab?.request ?? this.plainRequest(wanted);
  }

  /** Sleep and a lost network are waited out here, and the request is made again. */
  async record(seed: CrawlSeed, wanted: CrawlRequest, onResponse = () => {}): Promise<Exchange> {
    const { pauses, outages } = this.dependencies;
    for (;;) {
      // A page that is open in a tab is finished even during a pause.
      if (!wanted.fromTab) await pauses.over();
      if (!isExempt(wanted)) seed.admit(wanted);
      const started = Date.now();
      const result = await this.recordOnce(seed, wanted, onResponse).catch((error: unknown) => {
        if (error instanceof FetchFailure) return error;
        throw error;
      });
      const failure = result instanceof FetchFailure ? result : result.failure;
      const mayRepeat =
        failure?.isWorthRetrying && !wanted.byHand && (wanted.fromTab?.request.method ?? 'GET') === 'GET';
      if (mayRepeat && (await outages.explainsFailure(started)) && this.countOutageRetry(wanted.url)) continue;
      if (result instanceof FetchFailure) throw result;
      return result;
    }
  }

  /** Fetches a page without recording it, since a refusal must not hide the version that the archive holds. */
  async fetchUnrecorded(seed: CrawlSeed, url: string): Promise<{ head: HttpHead; content: Buffer }> {
    const { client } = this.dependencies;
    const request = this.requestFor({ url, via: null, role: 'page' });
    return client.send(request, await this.sendOptions(seed, request, true), async (response) => ({
      head: response.head,
      content: await client.read(response, MAX_UNRECORDED_BYTES).catch(() => Buffer.alloc(0)),
    }));
  }

  isRestricted(seed: CrawlSeed, url: string): boolean {
    return this.dependencies.signIns.covers(seed, url);
  }

  /** Throws if the seed leaves out files of this type or size. */
  admitFile(seed: CrawlSeed, wanted: CrawlRequest, mime: string | null, size: number): void {
    if (isExempt(wanted)) return;
    const refusal =
      refuseFile(seed.settings, mime, size) ??
      (seed.settings.kind === 'eprints' ? refuseForEprints(wanted.url, mime, size) : undefined);
    if (refusal) throw new Skipped('leftOut', refusal);
  }

  private countOutageRetry(url: string): boolean {
    const times = (this.outageRetries.get(url) ?? 0) + 1;
    this.outageRetries.set(url, times);
    return times <= MAX_OUTAGE_RETRIES;
  }

  private plainRequest({ url, via, role }: Pick<CrawlRequest, 'url' | 'via' | 'role'>): WebRequest {
    const from = via === null ? undefined : new URL(withoutFragment(via));
    const target = new URL(url);
    const fields =
      role === 'page' || role === 'frame'
        ? navigationFields(target, from, role === 'page' ? 'document' : 'iframe')
        : fileFields(target, from);
    return this.dependencies.client.buildGet(withoutFragment(url), fields);
  }

  /** A page's script may send an Authorization of its own, which is left as it is. */
  private async sendOptions(seed: CrawlSeed, request: WebRequest, isPage: boolean): Promise<SendOptions> {
    const { client, signIns } = this.dependencies;
    const account = request.fields.get('authorization') ? undefined : signIns.accountFor(seed, request.url);
    return { reach: await seed.reach(client.upstream.guard), isPage, account };
  }

  private async recordOnce(seed: CrawlSeed, wanted: CrawlRequest, onResponse: () => void): Promise<Exchange> {
    const { recorder, originals, client, outages, log, echoes, signal } = this.dependencies;
    const request = this.requestFor(wanted);
    const isRestricted = this.isRestricted(seed, request.url);
    const validated = wanted.fresh ? undefined : await originals.validated(request, isRestricted);
    const options: RecordOptions = {
      signal,
      validated,
      isPage: wanted.role === 'page' && !wanted.fromTab,
      linger: wanted.fromTab?.linger,
      secrecy: {
        isRestricted,
        isSignedIn: isRestricted || wanted.byHand !== undefined,
        isLogIn: wanted.byHand?.isLogIn ?? false,
      },
      onSize: (head, size) => {
        if (isExempt(wanted)) return;
        if (validated && statusOf(head) === 304)
          this.admitFile(seed, wanted, validated.original.mime, validated.original.size);
        if (statusOf(head) >= 300) return;
        this.admitFile(seed, wanted, mimeOf(head.fields.get('content-type')), size);
        seed.quota.reserveBytes(wanted, size);
      },
    };
    let sent = request;
    const recording = client.send(
      validated ? { ...request, conditions: validated.conditions } : request,
      await this.sendOptions(seed, request, wanted.role === 'page'),
      (response) => {
        sent = response.request;
        outages.onResponse(response.peer);
        onResponse();
        return recorder.record(response, options);
      },
    );
    const exchange = await recording.finally(() => seed.quota.releaseBytes(wanted));
    const { capture, head, failure } = exchange;
    seed.hold(capture, wanted);
    seed.quota.spendBytes(capture.size);
    const annotations = [
      wanted.attempts ? `${wanted.attempts + 1}t` : [],
      request.method === 'GET' ? [] : `method:${request.method}`,
      capture.truncated ? `truncated:${capture.truncated}` : [],
      capture.type === 'revisit' ? 'duplicate:digest' : [],
    ];
    const status = failure ? FAILURE_CODES[failure.kind] : statusOf(head);
    log.write({ ...wanted, seed: seed.url, status, capture, annotations: annotations.flat() });
    if (isRestricted) await echoes.checkExchange(capture, sent.fields, head.fields);
    return exchange;
  }
}
