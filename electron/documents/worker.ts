// This worker thread describes and draws files.
import { workerData } from 'node:worker_threads';
import { handleRequests, post, yieldToMainThread } from '../thread/worker-side.ts';
import { describe } from './describe.ts';
import type { Source } from './description.ts';
import { identify } from './identify.ts';
import { pictureOf } from './picture.ts';
import type { Mapping } from './tags/mapping-file.ts';

export type Request =
  | { kind: 'describe'; source: Source; layout: boolean }
  | { kind: 'picture'; source: Source; page: number; width: number };

yieldToMainThread();
handleRequests(async (request: Request) => {
  const content = await identify(request.source);
  if (request.kind === 'picture') return pictureOf(content, request.page, request.width);
  if (content.mime !== 'text/html') post({ mime: content.mime });
  return describe(content, workerData as Mapping, request.layout);
});
// PDF.js leaves unhandled rejections after a damaged file, which must not fail the next file.
process.on('unhandledRejection', () => {});
