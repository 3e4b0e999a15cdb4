// Finds references in a worker thread, while the main one fetches and writes.
import { handleRequests } from '../../thread/worker-side.ts';
import { type ContentSource, extractContent } from './content.ts';

export interface Request {
  source: ContentSource & { bytes: Uint8Array };
}

handleRequests(({ source: { bytes, ...source } }: Request) =>
  extractContent(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), source),
);
