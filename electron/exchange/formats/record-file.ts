import { isoSeconds } from '../../../shared/url/timestamp.ts';
import { type Description } from './description.ts';
import type { RecordFormat } from './format.ts';
import { strictUri } from './uri.ts';
import { element, schemaLocation, startTag, XML_DECLARATION } from './xml.ts';

const OAI_NAMESPACE = 'http://www.openarchives.org/OAI/2.0/';
export const OAI_ROOT = { xmlns: OAI_NAMESPACE, ...schemaLocation(OAI_NAMESPACE, `${OAI_NAMESPACE}OAI-PMH.xsd`) };

/** Wraps records in a ListRecords response, which library tools know, as Dublin Core has no collection element. */
function* asListRecords(format: RecordFormat, records: Iterable<Description>): Generator<string> {
  const date = element('responseDate', {}, isoSeconds(Date.now()));
  const request = element('request', { verb: 'ListRecords', metadataPrefix: 'oai_dc' }, 'urn:stillweb:export');
  yield `${startTag('OAI-PMH', OAI_ROOT)}${date.xml}${request.xml}<ListRecords>\n`;
  for (const record of records) {
    const identifier = element('identifier', {}, strictUri(`urn:stillweb:record:${record.id}`));
    const header = element('header', {}, identifier, element('datestamp', {}, isoSeconds(record.datestamp)));
    yield `${element('record', {}, header, element('metadata', {}, format.write(record, format.schema))).xml}\n`;
  }
  yield '</ListRecords></OAI-PMH>\n';
}

/** Yields the text of one XML file that holds all these records, a line each. */
export function* recordFile(format: RecordFormat, records: Iterable<Description>): Generator<string> {
  const { collection, namespace, schema } = format;
  yield XML_DECLARATION;
  if (!collection) return yield* asListRecords(format, records);
  yield `${startTag(collection, { xmlns: namespace, ...schemaLocation(namespace, schema) })}\n`;
  for (const record of records) yield `${format.write(record, schema).xml}\n`;
  yield `</${collection}>\n`;
}
