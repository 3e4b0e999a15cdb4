import { lookup } from 'node:dns/promises';
import ipaddr from 'ipaddr.js';
import { getProxyForUrl } from 'proxy-from-env';
import type { Operator } from '../../../shared/api/operator.ts';
import { trustedCertificates } from './trust.ts';

/** Describes the machine's network set-up. Hosts and tests replace parts of it. */
export interface Network {
  resolve(hostname: string): Promise<string[]>;
  isPublic(address: string): boolean;
  /** Returns the URLs of the user's outbound proxies for this address, to be tried in turn. Undefined goes directly. */
  proxiesFor(url: string): Promise<(string | undefined)[]>;
  certificates(): string[];
  operator?: Operator;
  /** A connection may be silent for this long. */
  stallMs: number;
  /** This is the wait before a first retry. Each later retry doubles it. */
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
  proxiesFor: async (url) => [getProxyForUrl(url) || undefined],
  certificates: trustedCertificates,
  stallMs: 30_000,
  retryMs: 500,
};
