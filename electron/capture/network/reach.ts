import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';
import { bareHostOf } from '../../../shared/url/address.ts';
import { FetchFailure } from './failure.ts';
import type { Network } from './network.ts';
import { isOwnPort } from './own-ports.ts';

const DNS_CACHE_MS = 300_000;

/** Says what a seed's requests may connect to. */
export interface Reach {
  /** The seed itself is on a private network, so its pages may reach one. */
  intranet: boolean;
  verifyCertificate: boolean;
}

function isThisMachine(address: string): boolean {
  return ['loopback', 'unspecified'].includes(ipaddr.process(address).range());
}

/** Decides which IP addresses a request may go to. Connections use the very addresses that were judged. */
export class AddressGuard {
  private readonly resolved = new Map<string, { addresses: Promise<string[]>; expires: number }>();

  constructor(private readonly network: Network) {}

  /** Returns undefined if the name does not resolve. */
  async isIntranet(url: URL): Promise<boolean | undefined> {
    const addresses = await this.resolve(url).catch(() => []);
    if (addresses.length === 0) return undefined;
    const isIntranet = !addresses.some((address) => this.network.isPublic(address));
    // These addresses never expire, or the name could gain an intranet's reach and then turn public.
    if (isIntranet) this.resolved.set(url.hostname, { addresses: Promise.resolve(addresses), expires: Infinity });
    return isIntranet;
  }

  async addressesFor(url: URL, reach: Reach): Promise<string[]> {
    const addresses = await this.resolve(url);
    if (isOwnPort(Number(url.port)) && addresses.some(isThisMachine)) {
      throw new FetchFailure('private', { code: 'ownPort', host: url.host });
    }
    const allowed = addresses.filter((address) => reach.intranet || this.network.isPublic(address));
    if (allowed.length > 0) return allowed;
    throw new FetchFailure('private', { code: 'privateAddress', host: url.host });
  }

  private resolve(url: URL): Promise<string[]> {
    const hostname = bareHostOf(url);
    if (isIP(hostname)) return Promise.resolve([hostname]);
    const known = this.resolved.get(hostname);
    if (known && known.expires > Date.now()) return known.addresses;
    const addresses = this.network.resolve(hostname);
    this.resolved.set(hostname, { addresses, expires: Date.now() + DNS_CACHE_MS });
    addresses.catch(() => this.resolved.delete(hostname));
    return addresses;
  }
}
