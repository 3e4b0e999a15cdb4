import type { IncomingMessage, ServerResponse } from 'node:http';
import { toTimestamp } from '../../../shared/url/timestamp.ts';
import type { Archive } from '../../archive/archive.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import type { Profile } from '../../profile/profile.ts';
import { strictUri } from '../formats/uri.ts';
import type { Publication } from '../publish/publication.ts';
import type { SitePictures } from '../publish/site-pictures.ts';

export const UNAVAILABLE = 'This archive is not available at present. Its keeper can see why under Fixity.';

/** Holds what a route needs to serve one request. */
export interface Site {
  archive: Archive;
  catalog: Catalog;
  profile: Profile;
  /** The visitor reaches the server at this address, which has no trailing slash. */
  base: string;
  /** Returns what visitors may see just now. */
  publication(): Publication;
  pictures: SitePictures;
  /** Sends the replay pane, if this visitor's browser can run it. */
  sendViewer?: () => void;
  /** Describes the proxy and its certificate authority, if the archive is served that way too. */
  proxy?: { port: number; certificate: string; spki: string };
}

export type Route = (site: Site, request: IncomingMessage, response: ServerResponse) => void | Promise<void>;

export function replayUrl(base: string, { time, url }: { time: number; url: string }): string {
  return strictUri(`${base}/replay/${toTimestamp(time)}/${url}`);
}

/** Returns an address that always gives the capture's own bytes, and never the replay pane. */
export function storedBytesUrl(base: string, { time, url }: { time: number; url: string }): string {
  return strictUri(`${base}/replay/${toTimestamp(time)}id_/${url}`);
}

export function sendText(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(`${text}\n`);
}

export function sendMissing({ base }: Pick<Site, 'base'>, response: ServerResponse): void {
  sendText(response, 404, `Nothing is here. Begin at ${base}/`);
}

/** The page carries the rest of its policy itself, as it does on a static host. */
export function sendPage(response: ServerResponse, html: string): void {
  const headers = { 'Content-Type': 'text/html; charset=utf-8', 'Content-Security-Policy': "frame-ancestors 'none'" };
  // The last header requests a separate process, so that a replayed page that hangs does not hang its banner.
  response.writeHead(200, { ...headers, 'Origin-Agent-Cluster': '?1' }).end(html);
}
