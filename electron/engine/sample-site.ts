// This small site ships with Stillweb. It is served over HTTPS, so capturing it tests the whole path.
import { once } from 'node:events';
import https from 'node:https';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import type { CrawlSummary } from '../../shared/api/crawls.ts';
import type { Archive } from '../archive/archive.ts';
import { makeCertificate } from '../capture/network/certificate.ts';
import { type Network, systemNetwork } from '../capture/network/network.ts';
import { installedFile } from '../installation.ts';

export interface SampleSite {
  url: string;
  /** This network trusts the site's certificate, and uses no proxy. */
  network: Network;
  close(): void;
}

export async function serveSampleSite(): Promise<SampleSite> {
  const certificate = await makeCertificate();
  const server = https.createServer(certificate, sirv(installedFile('resources', 'sample-site')));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `https://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    network: {
      ...systemNetwork,
      certificates: () => [certificate.cert],
      proxiesFor: async () => [undefined],
      stallMs: 15_000,
    },
    close: () => server.close().closeAllConnections(),
  };
}

export type SelfTestResult = 'passed' | 'noPictures' | 'failed';

/** A browser passes if it ran the pages' scripts and worker, pressed their button and took their picture. */
export function judgeSelfTest(archive: Archive, site: SampleSite, { id, counts }: CrawlSummary): SelfTestResult {
  const has = (url: string) => archive.captures.inCrawl(id, url).length > 0;
  if (counts.failed > 0 || !has(`${site.url}data/tides.json`) || !has(`${site.url}data/log-2.json`)) return 'failed';
  return has(`urn:thumbnail:${site.url}`) ? 'passed' : 'noPictures';
}
