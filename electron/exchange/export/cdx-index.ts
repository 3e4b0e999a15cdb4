import { postToGetUrl } from 'warcio/utils';
import { indexKey } from '../../../shared/url/index-key.ts';
import { toTimestamp } from '../../../shared/url/timestamp.ts';
import { mimeOf } from '../../warc/http-head.ts';
import type { Copied } from './copy-captures.ts';
import { Cache } from '../../archive/cache/cache.ts';
import { type CdxEntry, CdxLines } from '../tables/cdx-lines.ts';

type Indexed = Omit<Copied, 'isSuperseded'>;

/** pywb and ReplayWeb.page look at no more of a request's body. */
const MAX_QUERY_LENGTH = 4096;
const MAX_BODY_BYTES = 1_000_000;

/** A request other than GET is looked up with its method and body as parameters. */
function asQuery({ capture: { url }, request }: Indexed): { key: string; method?: string; requestBody?: string } {
  const method = request?.http?.line.split(' ')[0] ?? 'GET';
  if (method === 'GET') return { key: indexKey(url) };
  const type = request?.http?.fields.get('content-type') ?? '';
  const posted = {
    url,
    method,
    headers: new Map([['content-type', type]]),
    postData: request?.payload?.subarray(0, MAX_BODY_BYTES),
    requestBody: '',
  };
  try {
    postToGetUrl(posted, MAX_QUERY_LENGTH);
  } catch {
    // A body that is not what its type says is looked up by its method alone.
  }
  const { requestBody } = posted;
  const isForm = mimeOf(type) === 'application/x-www-form-urlencoded';
  const body = isForm ? requestBody.replaceAll('+', ' ') : requestBody;
  const query = [`__wb_method=${method}`, body].filter(Boolean).join('&');
  return { key: indexKey(`${url}${url.includes('?') ? '&' : '?'}${query}`), method, requestBody };
}

/** Indexes the exported WARCs. SQLite sorts the lines by their bytes, on disk. */
export class CdxIndex {
  private readonly store = Cache.temporary();
  private readonly lines = this.store.table(CdxLines);

  add(filename: string, copied: Indexed): void {
    const { capture, isRevisit, offset, length } = copied;
    const { key, ...request } = asQuery(copied);
    const entry: CdxEntry = {
      url: capture.url,
      mime: isRevisit ? 'warc/revisit' : (capture.mime ?? 'unk'),
      status: String(capture.status ?? (isRevisit ? '-' : 200)),
      digest: capture.digest ?? '-',
      length: String(length),
      offset: String(offset),
      filename,
      ...request,
    };
    this.lines.add(`${key} ${toTimestamp(capture.time)}`, entry);
  }

  cdxj(): Iterable<string> {
    return this.lines.cdxj();
  }

  cdx(): Iterable<string> {
    return this.lines.cdx();
  }

  close(): void {
    this.store.close();
  }
}
