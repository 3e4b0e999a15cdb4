import type { Part } from '../../../shared/api/page-in-view.ts';
import { isNavigation } from '../../capture/browser/proxy.ts';
import type { WebRequest } from '../../capture/network/upstream.ts';
import { requestKey } from '../../warc/request-key.ts';

/** Names what a request asks for, and tells how its page will use it. */
export function partOf(request: WebRequest): Part {
  const { url, method, fields, body } = request;
  const isFile = /^(?:image\/|text\/css)/.test(fields.get('accept') ?? '') || /\.m?js(?:\?|$)/.test(url);
  const key = method === 'POST' ? requestKey(method, fields.get('content-type'), body) : undefined;
  return { url, key, as: isNavigation(request) ? 'frame' : isFile ? 'file' : 'data' };
}
