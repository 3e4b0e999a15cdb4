// Rewrites the few records that cannot leave as they are stored.
import { tmpdir } from 'node:os';
import type { Archive } from '../../archive/archive.ts';
import { type Capture, fullTypeOf, isRendering } from '../../archive/capture.ts';
import type { Access } from '../../catalog/access/access.ts';
import { Block } from '../../warc/block.ts';
import { Fields, serializeHead } from '../../warc/http-head.ts';
import { type LocatedRecord, type NewRecord, warcFields, withBlock } from '../../warc/record.ts';

const OF_A_REVISIT = /^warc-(?:profile|refers-to.*|truncated)$/;
const RESPONSE_TYPE = 'application/http; msgtype=response';

/** Makes a full record of a revisit that cannot refer to its original. The caller discards the block. */
export function asFullResponse(archive: Archive, revisit: Capture): Promise<NewRecord> {
  return archive.open(revisit, async ({ fields, http, payload }) => {
    const block = new Block(http ? serializeHead(http) : Buffer.alloc(0), tmpdir());
    for await (const chunk of payload) await block.append(chunk);
    const own = fields.without(OF_A_REVISIT).with({
      'WARC-Type': fullTypeOf(revisit),
      'Content-Type': isRendering(revisit) ? fields.get('content-type') : RESPONSE_TYPE,
      'WARC-Payload-Digest': block.payloadDigest,
      'WARC-Truncated': revisit.truncated ?? undefined,
    });
    return withBlock(own, block);
  });
}

/** An imported revisit names its original as its producer did, and the original's digest is now ours. */
export function asPlainRevisit(archive: Archive, revisit: Capture, original: Capture): Promise<NewRecord> {
  return archive.open(revisit, async ({ fields, http }) => {
    const own = fields.with({
      'Content-Type': isRendering(revisit) ? undefined : RESPONSE_TYPE,
      'WARC-Profile': 'http://netpreserve.org/warc/1.1/revisit/identical-payload-digest',
      'WARC-Payload-Digest': original.digest ?? undefined,
      'WARC-Truncated': 'length',
      'WARC-Refers-To': original.recordId,
      'WARC-Refers-To-Target-URI': original.url,
      'WARC-Refers-To-Date': new Date(original.time).toISOString(),
    });
    return withBlock(own, new Block(http ? serializeHead(http) : Buffer.alloc(0)));
  });
}

/** Returns the request without its Referer, or undefined if that names no withheld page. */
export function requestWithoutWithheld(
  { fields, http, payload }: LocatedRecord,
  access: Access,
): NewRecord | undefined {
  const referrer = http?.fields.get('referer');
  if (!http || !payload || !referrer || access.allowsUrl(referrer)) return undefined;
  const head = serializeHead({ ...http, fields: http.fields.without(/^referer$/) });
  const removed = [...fields.all('stillweb-removed-fields'), 'Referer'].join(', ');
  return withBlock(
    fields.with({ 'Stillweb-Removed-Fields': removed, 'WARC-Payload-Digest': undefined }),
    Block.of(payload, head),
  );
}

/** Returns the record without the withheld pages and seeds, or undefined if it names none. */
export function metadataWithoutWithheld({ fields, payload }: LocatedRecord, access: Access): NewRecord | undefined {
  const { list } = warcFields.read(payload);
  const kept = list.filter(([name, value]) => {
    if (/^(?:seed|sourcetag)$/i.test(name)) return access.allowsSeed(value);
    return name !== 'via' || access.allowsUrl(value);
  });
  if (kept.length === list.length) return undefined;
  return withBlock(
    fields.with({ 'WARC-Payload-Digest': undefined }),
    Block.of(Buffer.from(new Fields(kept).toString())),
  );
}
