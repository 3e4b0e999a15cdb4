import { Problem } from '../../../shared/problem.ts';
import { formatBytes, formatDuration } from '../../../shared/quantities.ts';
import { CertificateFailure, describeFailure, FetchFailure } from '../../capture/network/failure.ts';
import type { Network } from '../../capture/network/network.ts';
import { Originals } from '../../capture/originals.ts';
import { type Exchange, Recorder, type RecordOptions } from '../../capture/recorder.ts';
import { isBusy, retryAfterMs, ServerBusy } from '../../crawl/fetch/backoff.ts';
import { HttpClient } from '../../crawl/fetch/http-client.ts';
import { type Account, authorizationFor } from '../../profile/account.ts';
import { type HttpHead, isServerFault, mimeOf, statusOf } from '../../warc/http-head.ts';
import { type OaiResponse, parseOaiResponse } from './oai-response.ts';
import { HARVEST_MARK, type HarvestStore } from './store.ts';

const MAX_RESPONSE_BYTES = 50_000_000;
const MAX_RETRIES = 3;
/** Repositories pace their harvesters with 503, so a request to wait is not a failure. */
const MAX_WAITS = 20;
/** Repositories take longer over a page of records than a web server does over a page. */
const TIMEOUT_FACTOR = 4;

export type Arguments = { verb: string } & Record<string, string | undefined>;

/** The server responded, but not in OAI-PMH. */
export class InvalidResponse extends Problem {}

interface ConnectionOptions {
  network: Network;
  signal: AbortSignal;
  account: Account | undefined;
  /** Receives a note when a pause begins, and null when it ends. */
  onWait: (words: string | null) => void;
}

/** Sends OAI-PMH requests to one repository, and records each response. */
export class Connection {
  private readonly base: URL;
  private readonly client: HttpClient;
  private readonly recorder: Recorder;

  constructor(
    private readonly store: HarvestStore,
    private readonly options: ConnectionOptions,
  ) {
    this.base = new URL(store.address.url);
    const { network, signal } = options;
    this.client = new HttpClient({ ...network, stallMs: network.stallMs * TIMEOUT_FACTOR }, signal);
    this.recorder = new Recorder(
      store.archive,
      store.id,
      store.writer,
      new Originals(store.archive, store.id, (crawl) => crawl?.startsWith(HARVEST_MARK) ?? false),
    );
  }

  async request(given: Arguments): Promise<OaiResponse> {
    const url = new URL(this.base);
    const pairs = Object.entries(given).flatMap(([name, value]) =>
      value ? `${name}=${encodeURIComponent(value.toWellFormed())}` : [],
    );
    url.search = [url.search.slice(1), ...pairs].filter(Boolean).join('&');
    const onPause = (ms: number | null) =>
      this.options.onWait(ms === null ? null : `${url.host} asks for a pause of ${formatDuration(ms)}.`);
    const policy = { retries: MAX_RETRIES, maxPauses: MAX_WAITS, onPause };
    try {
      return await this.client.retry(() => this.attempt(url.href, given.verb), policy);
    } catch (error) {
      throw this.explain(error);
    }
  }

  close(): void {
    this.client.close();
  }

  /** Turns the client's errors into Problems whose remedy suits a harvest. */
  private explain(error: unknown): unknown {
    if (error instanceof ServerBusy) {
      const pause = formatDuration(error.pauseMs);
      return new Problem(`${this.base.host} is busy, and asks for a pause of ${pause}. Harvest again after that.`);
    }
    if (error instanceof CertificateFailure) return new Problem(`${error.finding} Tell the people who run it.`);
    if (!(error instanceof FetchFailure)) return error;
    return error.kind === 'broken' ? new InvalidResponse(error.message) : new Problem(error.message);
  }

  private async attempt(url: string, verb: string): Promise<OaiResponse> {
    const { response, isOverLimit } = await this.client.followRedirects(url, (address) => this.get(address));
    if (isOverLimit) throw new Problem(`${this.base.href} redirects again and again. Check the address.`);
    const pauseMs = isBusy(response.head) ? retryAfterMs(response.head) : undefined;
    if (pauseMs !== undefined) throw new ServerBusy(pauseMs);
    return this.read(response, verb);
  }

  private async get(url: string): Promise<Exchange> {
    const { signal, account } = this.options;
    const isSignedIn = account !== undefined && new URL(url).origin === this.base.origin;
    const request = this.client.buildGet(url, {
      Accept: 'text/xml, application/xml, */*;q=0.1',
      Authorization: isSignedIn ? authorizationFor(account) : undefined,
    });
    const reach = await this.client.reachFrom(this.base.href, true);
    const options: RecordOptions = {
      signal,
      // A response holds many records, any of which may be restricted or withdrawn later.
      secrecy: { isRestricted: true, isSignedIn, isLogIn: false },
      onSize: (head, size) => this.checkResponse(head, size),
    };
    return this.client.send(request, { reach, isPage: false }, (response) => this.recorder.record(response, options));
  }

  private checkResponse({ fields }: HttpHead, size: number): void {
    if (/^(?:image|audio|video)\/|\/pdf$/.test(mimeOf(fields.get('content-type')) ?? '')) throw this.notARepository();
    if (size < MAX_RESPONSE_BYTES) return;
    throw new Problem(
      `${this.base.host} sends over ${formatBytes(MAX_RESPONSE_BYTES)} at once. Harvest it set by set.`,
    );
  }

  private async read({ capture, head, failure }: Exchange, verb: string): Promise<OaiResponse> {
    if (failure) throw failure;
    const { host } = this.base;
    const status = statusOf(head);
    const content = await this.store.archive.content(capture, MAX_RESPONSE_BYTES).catch((error: unknown) => {
      throw describeFailure(error, this.base, undefined);
    });
    this.checkResponse(head, content.length);
    const response = parseOaiResponse(content, verb, head.fields.get('content-type'));
    // Some repositories send OAI-PMH errors with an HTTP error status.
    if (response?.isWhole && (response.error || response.result)) return response;
    if (isServerFault(status))
      throw new FetchFailure('broken', `${host} answers with error ${status}. Try again later.`);
    if (response) throw new FetchFailure('broken', `${host} sent only a part of its reply. Try again later.`);
    if (status === 401 || status === 403) {
      throw new InvalidResponse(
        `${host} refuses (${status}). If you have an account, write it like https://user:password@${host}/…`,
      );
    }
    throw this.notARepository();
  }

  private notARepository(): Problem {
    return new InvalidResponse(
      `${this.base.href} does not answer in OAI-PMH. Give the repository’s base URL, which often ends in /oai.`,
    );
  }
}
