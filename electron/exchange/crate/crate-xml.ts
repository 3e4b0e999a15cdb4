// Writes a crate as XML, following resources/schemas/crate.xsd.
import type { Analysis } from '../../../shared/api/analysers.ts';
import { isoSeconds } from '../../../shared/url/timestamp.ts';
import type { Capture } from '../../archive/capture.ts';
import { strictUri } from '../formats/uri.ts';
import { element, type Markup, schemaLocation, startTag, XML_DECLARATION } from '../formats/xml.ts';
import type { Crate } from './crate.ts';

export const CRATE = { namespace: 'urn:stillweb:crate:1', schema: 'crate.xsd' };

/** A file of crates has these around them. */
export const CRATES_START = `${XML_DECLARATION}${startTag('crates', { xmlns: CRATE.namespace })}\n`;
export const CRATES_END = '</crates>\n';

/** With no server to point to, a crate refers to the WARC record's ID, which every export of captures keeps. */
export function recordReference({ recordId }: Capture): string {
  return recordId.replace(/^<|>$/g, '');
}

const text = (name: string, value: string | number | undefined) => value !== undefined && element(name, {}, value);

function description({ label, exec, version, data, encoding, error }: Analysis): Markup {
  const about = [text('label', label), text('exec', exec), text('version', version)];
  return element('description', {}, about, element('data', { encoding }, data), text('error', error));
}

/** `referTo` returns the address of a capture that is too large to include. */
export function crateXml(crate: Crate, schema: string, referTo: (capture: Capture) => string): Markup {
  const { uri, uuid, http, capture, mime, size, contentEncoding, data, analyses } = crate;
  const content = data
    ? element('data', { encoding: 'base64' }, { xml: data.toString('base64') })
    : text('ref', strictUri(capture ? referTo(capture) : uri));
  return element(
    'crate',
    { xmlns: CRATE.namespace, ...schemaLocation(CRATE.namespace, schema), made: isoSeconds(Date.now()) },
    text('uri', strictUri(uri)),
    text('uuid', uuid),
    text('captured', capture && isoSeconds(capture.time)),
    http &&
      element(
        'httpHeaders',
        { status: http.line },
        http.fields.map(([name, value]) => element('header', { name }, value)),
      ),
    element(
      'crateContent',
      { contentEncoding, truncated: capture?.truncated ?? undefined },
      text('mimeType', mime),
      text('size', size),
      content,
    ),
    element('crateMetadata', {}, analyses.map(description)),
  );
}
