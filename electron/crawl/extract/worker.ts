// Finds references in a worker thread, while the main one fetches and writes.
import { answerInTurn } from '../../thread/answering.ts';
import { type ContentSource, extractContent } from './content.ts';

export interface Request {
  source: ContentSource & { bytes: Uint8Array };
}

answerInTurn(({ source: { bytes, ...source } }: Request) =>
  extractContent(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), source),
);
