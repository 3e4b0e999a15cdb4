import { toTimestamp } from '../../../shared/url/timestamp.ts';
import { type Description, isLanguageTag, type Statement, statementsOf } from './description.ts';
import type { RecordFormat } from './format.ts';
import { controlFields, leader } from './marc-control.ts';
import { strictUri } from './uri.ts';
import { element, type Markup, schemaLocation } from './xml.ts';

const NAMESPACE = 'http://www.loc.gov/MARC21/slim';

/** `head` is the tag and both indicators, with `#` for a blank, as catalogers write them: `245 00`. */
type DataField = [head: string, ...subfields: [code: string, value: string][]];

/** Maps an element's whole name, or else the part before its dot, to a field and a subfield. */
const CROSSWALK = new Map(
  Object.entries({
    title: '246 3# a',
    creator: '720 ## a',
    'creator.employee': '720 1# a',
    'creator.organization': '710 2# a',
    'creator.contract': '536 ## b',
    contributor: '720 ## a',
    'contributor.employee': '720 1# a',
    'contributor.organization': '710 2# a',
    'contributor.contract': '536 ## b',
    subject: '650 #4 a',
    'subject.employee': '653 #1 a',
    'subject.organization': '610 24 a',
    'subject.uncontrolled': '653 ## a',
    coverage: '500 ## a',
    'coverage.spatial': '651 #4 a',
    'coverage.chronology': '648 #4 a',
    description: '520 ## a',
    date: '500 ## a',
    'date.created': '264 #0 c',
    publisher: '264 #1 b',
    type: '655 #4 a',
    format: '347 ## b',
    'format.extent': '300 ## a',
    identifier: '024 8# a',
    source: '786 0# n',
    language: '546 ## a',
    relation: '787 0# n',
    'relation.hasVersion': '775 0# n',
    rights: '540 ## a',
    audience: '521 ## a',
  }),
);

function fieldsFor({ name, base, value }: Statement): DataField[] {
  if (base === 'language' && isLanguageTag(value)) return [['041 #7', ['a', value], ['2', 'rfc5646']]];
  const target = CROSSWALK.get(name) ?? CROSSWALK.get(base);
  if (!target) return [];
  const field: DataField = [target.slice(0, 6), [target.slice(7), value]];
  if (/^7[12]0/.test(target)) field.push(['e', base]);
  return [field];
}

function links({ url, replayUrl, mime, capturedAt }: Description): DataField[] {
  const fields: DataField[] = [];
  if (capturedAt !== undefined) fields.push(['583 ##', ['a', 'captured'], ['c', toTimestamp(capturedAt).slice(0, 8)]]);
  if (replayUrl) fields.push(['856 40', ['3', 'Archived copy'], ['u', strictUri(replayUrl)], ['q', mime]]);
  if (url) fields.push(['856 41', ['3', 'Original address'], ['u', strictUri(url)], ['q', mime]]);
  return fields;
}

function dataField([head, ...subfields]: DataField): Markup {
  const [ind1, ind2] = head.slice(4).replaceAll('#', ' ');
  return element(
    'datafield',
    { tag: head.slice(0, 3), ind1, ind2 },
    // Binary MARC, into which a library system will turn this, has no line breaks.
    subfields.map(([code, value]) => value !== '' && element('subfield', { code }, value.replace(/\s+/g, ' '))),
  );
}

/** Writes MARCXML. Names and subjects go to the uncontrolled fields, as no authority file has checked them. */
export const marc: RecordFormat = {
  namespace: NAMESPACE,
  schema: 'http://www.loc.gov/standards/marcxml/schema/MARC21slim.xsd',
  collection: 'collection',
  write(record, schema) {
    const statements = statementsOf(record);
    // Field 245 must be there, and only once.
    const title = statements.find(({ name }) => name === 'title');
    const fields: DataField[] = [
      ['245 00', ['a', title?.value ?? `[${record.url ?? 'Untitled'}]`]],
      ...statements.filter((statement) => statement !== title && statement.value !== record.url).flatMap(fieldsFor),
      ...links(record),
    ];
    return element(
      'record',
      { xmlns: NAMESPACE, ...schemaLocation(NAMESPACE, schema), type: 'Bibliographic' },
      element('leader', {}, leader(record)),
      controlFields(record, statements).map(([tag, value]) => element('controlfield', { tag }, value)),
      fields.sort(([one], [other]) => Number.parseInt(one, 10) - Number.parseInt(other, 10)).map(dataField),
    );
  },
};
