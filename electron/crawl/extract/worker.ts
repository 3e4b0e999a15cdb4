// Finds references in a worker thread, while the main one fetches and writes.
import QuickLRU from 'quick-lru';
import { isHarmfulLink } from '../../../shared/scope/harm.ts';
import { handleRequests, yieldToMainThread } from '../../thread/worker-side.ts';
import { type ContentSource, extractContent } from './content.ts';
import { fingerprintOf } from './fingerprint.ts';
import { phrasesOf } from './phrases.ts';
import type { Extraction, Reference } from './reference.ts';

export interface Request {
  source: ContentSource & { bytes: Uint8Array };
}

/** Most of a page's links are on every page. */
const harmless = new QuickLRU<string, boolean>({ maxSize: 5000 });

function isHarmless({ url, label }: Reference): boolean {
  const key = `${url} ${label ?? ''}`;
  const known = harmless.get(key);
  if (known !== undefined) return known;
  const found = !isHarmfulLink(url, label);
  harmless.set(key, found);
  return found;
}

yieldToMainThread();

/** The main thread bounds a crawl's speed, so what depends on the document alone is worked out here. */
handleRequests(({ source: { bytes, ...source } }: Request): Extraction => {
  const found = extractContent(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), source);
  for (const reference of found.references) reference.isHarmless = reference.kind === 'link' && isHarmless(reference);
  if (source.format !== 'html') return found;
  const phrases = found.scripted ? undefined : phrasesOf(found.title, found.text);
  return { ...found, phrases, fingerprint: fingerprintOf(found) };
});
