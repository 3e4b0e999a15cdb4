import { lookup } from 'node:dns/promises';
import ipaddr from 'ipaddr.js';
import { getProxyForUrl } from 'proxy-from-env';
import type { Operator } from '../../../shared/api/operator.ts';
import { trustedCertificates } from './trust.ts';

/** What the engine takes from the machine's network set-up. Hosts and tests put in their own parts. */
export interface Network {
  resolve(hostname: string): Promise<string[]>;
  isPublic(address: string): boolean;
  /** The user's outbound proxy for this address, as a URL. */
  proxyFor(url: string): Promise<string | undefined>;
  certificates(): string[];
  operator?: Operator;
  /** How long a connection may be silent. A download that keeps moving has no time limit. */
  stallMs: number;
  /** The wait before a first retry. Each later one doubles it. */
  retryMs: number;
}

function isPublic(address: string): boolean {
  const parsed = ipaddr.process(address);
  // On an IPv6-only network every IPv4 host has such an address, which ends in its real one.
  if (parsed.range() === 'rfc6052') return isPublic(parsed.toByteArray().slice(-4).join('.'));
  return parsed.range() === 'unicast';
}

export const systemNetwork: Network = {
  async resolve(hostname) {
    if (/(?:^|\.)localhost\.?$/.test(hostname)) return ['127.0.0.1', '::1'];
    return (await lookup(hostname, { all: true })).map(({ address }) => address);
  },
  isPublic,
  proxyFor: (url) => Promise.resolve(getProxyForUrl(url) || undefined),
  certificates: trustedCertificates,
  stallMs: 30_000,
  retryMs: 500,
};
