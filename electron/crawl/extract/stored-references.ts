import type { Archive } from '../../archive/archive.ts';
import type { Capture } from '../../archive/capture.ts';
import { storedExchange } from '../../capture/recorder.ts';
import { isRedirect, redirectTarget } from '../../warc/http-head.ts';
import { extract } from './extract.ts';
import { type Extraction, extraction } from './reference.ts';

const HAS_PARTS = /^text\/(?:html|css)$|(?:xhtml|svg|dash)\+xml$|mpegurl$/;

/** Reads the references and the title of a stored capture. */
export async function readReferences(archive: Archive, capture: Capture): Promise<Extraction> {
  const isReadable = capture.original !== 0 && capture.status !== null;
  if (!isReadable || !(isRedirect(capture.status ?? 0) || HAS_PARTS.test(capture.mime ?? ''))) return extraction([]);
  const exchange = await storedExchange(archive, capture);
  const url = redirectTarget(exchange.head, capture.url);
  return url ? extraction([{ url, kind: 'redirect' }]) : extract(archive, exchange, 'document', []);
}
