import { codeOf, messageOf } from '../../../shared/problem.ts';

export type FailureKind = 'dns' | 'connect' | 'certificate' | 'proxy' | 'broken' | 'stalled' | 'private';

/** Why an address gave no whole answer, in words for the user. */
export class FetchFailure extends Error {
  constructor(
    readonly kind: FailureKind,
    message: string,
    readonly isWorthRetrying = kind !== 'certificate' && kind !== 'private',
  ) {
    super(message);
  }

  /** The same failure, once it has been retried enough. */
  final(): FetchFailure {
    return new FetchFailure(this.kind, this.message, false);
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
  if (fault) {
    const remedy = 'If you trust the site, switch off the certificate check for this seed (--insecure).';
    return new FetchFailure('certificate', `The certificate of ${url.host} ${fault}. ${remedy}`);
  }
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
