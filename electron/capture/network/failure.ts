import {
  asReason,
  type CertificateFault,
  describeCertificate,
  describeReason,
  type SimpleReason,
} from '../../../shared/reasons.ts';
import { codeOf, messageOf } from '../../../shared/problem.ts';
import { MalformedResponse } from './response-parser.ts';

export type FailureKind = 'dns' | 'connect' | 'certificate' | 'proxy' | 'broken' | 'stalled' | 'private';

/** Tells the user why an address gave no complete response. */
export class FetchFailure extends Error {
  readonly reason: SimpleReason;

  /** A sentence in place of a reason is only for a failure that no frontier stores, such as a harvest's. */
  constructor(
    readonly kind: FailureKind,
    reason: SimpleReason | string,
    readonly isWorthRetrying = kind !== 'certificate' && kind !== 'private',
  ) {
    super(describeReason(asReason(reason)));
    this.reason = asReason(reason);
  }

  /** Returns the same failure, marked as no longer worth retrying. */
  final(): FetchFailure {
    return new FetchFailure(this.kind, this.reason, false);
  }
}

/** Keeps the finding apart from the remedy, which does not suit callers that always verify. */
export class CertificateFailure extends FetchFailure {
  readonly finding: string;

  constructor(host: string, fault: CertificateFault) {
    const reason = { code: 'certificate', host, fault } as const;
    super('certificate', reason);
    this.finding = describeCertificate(reason);
  }
}

/** The patterns match the error codes of Node and OpenSSL. */
const CERTIFICATE_FAULTS: [RegExp, CertificateFault][] = [
  [/CERT_HAS_EXPIRED/, 'expired'],
  [/CERT_NOT_YET_VALID/, 'notYetValid'],
  [/ALTNAME/, 'otherHost'],
  [/SELF_SIGNED/, 'selfSigned'],
  [/CERT|UNABLE_TO_VERIFY|INVALID_CA|INVALID_PURPOSE|PATH_LENGTH|^UNSPECIFIED$/, 'untrusted'],
];

export function describeFailure(error: unknown, url: URL, proxy: URL | undefined): FetchFailure {
  if (error instanceof FetchFailure) return error;
  if (error instanceof MalformedResponse) {
    return new FetchFailure('broken', { code: 'malformed', host: url.host, fault: error.fault }, false);
  }
  const code = codeOf(error) ?? '';
  if (/UNSUPPORTED_PROTOCOL|ALERT_PROTOCOL_VERSION|_KEY_TOO_SMALL/.test(code)) {
    return new FetchFailure('connect', { code: 'outdatedTls', host: url.host }, false);
  }
  const fault = CERTIFICATE_FAULTS.find(([pattern]) => pattern.test(code))?.[1];
  if (fault) return new CertificateFailure(url.host, fault);
  const unknown = /^(?:ENOTFOUND|EAI_\w+|ENODATA)$/.test(code);
  const unreachable = /^(?:ECONNREFUSED|EHOSTUNREACH|ENETUNREACH|ENETDOWN|EADDRNOTAVAIL|ETIMEDOUT)$/.test(code);
  if (proxy && (unknown || unreachable)) {
    return new FetchFailure('proxy', { code: 'proxyUnreachable', proxy: proxy.host, error: code });
  }
  if (unknown) {
    return new FetchFailure('dns', { code: 'dns', host: url.hostname });
  }
  if (unreachable) {
    return new FetchFailure('connect', { code: 'unreachable', host: url.host, error: code });
  }
  if (/^(?:EPROTO|ERR_SSL_\w+)$/.test(code)) {
    return new FetchFailure('connect', { code: 'tls', host: url.host });
  }
  return new FetchFailure('broken', { code: 'disconnected', host: url.host, error: code || messageOf(error) });
}

/** Serves as a `catch` handler that turns a FetchFailure into undefined and rethrows any other error. */
export function ignoreFetchFailure(error: unknown): undefined {
  if (error instanceof FetchFailure) return undefined;
  throw error;
}
