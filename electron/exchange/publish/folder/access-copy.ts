// An access copy is a capture as replay sends it, with its Content-Encoding undone. So a browser can read it unaided.
import { tmpdir } from 'node:os';
import type { Archive } from '../../../archive/archive.ts';
import type { Capture } from '../../../archive/capture.ts';
import { preparePayload } from '../../../archive/send-payload.ts';
import { Block } from '../../../warc/block.ts';
import { pourDecoded } from '../../../warc/content-coding.ts';
import { type Field, Fields, serializeHead } from '../../../warc/http-head.ts';
import { plainHead } from '../../../warc/implied-head.ts';
import { JSON_METADATA } from '../../../warc/pixel-ratio.ts';
import { type NewRecord, newRecord } from '../../../warc/record.ts';
import { derivedUuid } from '../../derived-uuid.ts';

const NOT_KEPT = /^(?:content-(?:encoding|length)|transfer-encoding|set-cookie2)$/;

/** Replay gives pages only the cookies that their scripts could read. */
function isServersCookie([name, value]: Field): boolean {
  return /^set-cookie$/i.test(name) && /;\s*httponly/i.test(value);
}

/** With `original`, the copy is a revisit of that capture's copy. The caller discards the block. */
export function accessCopyOf(archive: Archive, capture: Capture, original?: { capture: Capture; digest: string }) {
  return archive.open(
    capture,
    async ({ fields, http = plainHead(capture.mime ?? undefined), payload }): Promise<NewRecord> => {
      const kept = new Fields(http.fields.without(NOT_KEPT).list.filter((field) => !isServersCookie(field)));
      const block = new Block(serializeHead({ line: http.line, fields: kept }), tmpdir());
      const common = {
        'WARC-Record-ID': `<urn:uuid:${derivedUuid(`access copy ${capture.recordId}`)}>`,
        'WARC-Target-URI': capture.url,
        'Content-Type': 'application/http; msgtype=response',
        [JSON_METADATA]: fields.get(JSON_METADATA.toLowerCase()),
      };
      if (original) {
        return newRecord('revisit', capture.time, block, {
          ...common,
          'WARC-Profile': 'http://netpreserve.org/warc/1.1/revisit/identical-payload-digest',
          'WARC-Payload-Digest': original.digest,
          'WARC-Refers-To-Target-URI': original.capture.url,
          'WARC-Refers-To-Date': new Date(original.capture.time).toISOString(),
        });
      }
      try {
        const prepared = await preparePayload({ capture, fields: http.fields, payload, decode: true });
        const isWhole = await pourDecoded(prepared.payload, (chunk) => block.append(chunk), capture.size);
        const truncated = capture.truncated ?? (isWhole ? undefined : 'unspecified');
        return newRecord('response', capture.time, block, { ...common, 'WARC-Truncated': truncated });
      } catch (error) {
        await block.discard();
        throw error;
      }
    },
  );
}
