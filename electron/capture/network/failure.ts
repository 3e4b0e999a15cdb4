import { codeOf, messageOf } from '../../../shared/problem.ts';

export type FailureKind = 'dns' | 'connect' | 'certificate' | 'proxy' | 'broken' | 'stalled' | 'private';

/** Tells the user why an address gave no complete response. */
export class FetchFailure extends Error {
  constructor(
    readonly kind: FailureKind,
    message: string,
    readonly isWorthRetrying = kind !== 'certificate' && kind !== 'private',
  ) {
    super(message);
  }

  /** Returns the same failure, marked as no longer worth retrying. */
  final(): FetchFailure {
    return new FetchFailure(this.kind, this.message, false);
  }
}

/** Keeps the finding apart from the remedy, which does not suit callers that always verify. */
export class CertificateFailure extends FetchFailure {
  readonly finding: string;

  constructor(host: string, fault: string) {
    const finding = `The certificate of ${host} ${fault}.`;
    const remedy = 'If you trust the site, switch off the certificate check for this seed (--insecure).';
    super('certificate', `${finding} ${remedy}`);
    this.finding = finding;
  }
}

const CERTIFICATE_FAULTS: [RegExp, string][] = [
  [/CERT_HAS_EXPIRED/, 'has expired'],
  [/CERT_NOT_YET_VALID/, 'is not valid yet'],
  [/ALTNAME/, 'was made out for another site'],
  [/SELF_SIGNED/, 'is self-signed'],
  [/CERT|UNABLE_TO_VERIFY|INVALID_CA|INVALID_PURPOSE/, 'does not come from an authority that this computer trusts'],
];

export function describeFailure(error: unknown, url: URL, proxy: URL | undefined): FetchFailure {
  if (error instanceof FetchFailure) return error;
  const code = codeOf(error) ?? '';
  const fault = CERTIFICATE_FAULTS.find(([pattern]) => pattern.test(code))?.[1];
  if (fault) return new CertificateFailure(url.host, fault);
  const unknown = /^(?:ENOTFOUND|EAI_\w+|ENODATA)$/.test(code);
  const unreachable = /^(?:ECONNREFUSED|EHOSTUNREACH|ENETUNREACH|ENETDOWN|EADDRNOTAVAIL|ETIMEDOUT)$/.test(code);
  if (proxy && (unknown || unreachable)) {
    return new FetchFailure('proxy', `Your proxy ${proxy.host} cannot be reached (${code}). Check the proxy settings.`);
  }
  if (unknown) {
    return new FetchFailure('dns', `No host named ${url.hostname} was found. Check the spelling and your connection.`);
  }
  if (unreachable) {
    return new FetchFailure('connect', `${url.host} does not answer (${code}). Check the address, or try again later.`);
  }
  if (/^(?:EPROTO|ERR_SSL_\w+)$/.test(code)) {
    return new FetchFailure('connect', `No secure connection to ${url.host} could be made. Try its http:// address.`);
  }
  return new FetchFailure('broken', `${url.host} broke off its answer (${code || messageOf(error)}). Try again later.`);
}

/** Serves as a `catch` handler that turns a FetchFailure into undefined and rethrows any other error. */
export function ignoreFetchFailure(error: unknown): undefined {
  if (error instanceof FetchFailure) return undefined;
  throw error;
}
