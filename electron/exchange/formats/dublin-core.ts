import { DUBLIN_CORE } from '../../../shared/metadata/elements.ts';
import { statementsWithLinks } from './description.ts';
import type { RecordFormat } from './format.ts';
import { element, schemaLocation } from './xml.ts';

const NAMESPACE = 'http://www.openarchives.org/OAI/2.0/oai_dc/';

const ELEMENTS = new Set(DUBLIN_CORE);

/** Writes simple Dublin Core, in which qualifiers are dropped and repeated values are merged. */
export const dublinCore: RecordFormat = {
  namespace: NAMESPACE,
  schema: 'http://www.openarchives.org/OAI/2.0/oai_dc.xsd',
  write(record, schema) {
    const known = statementsWithLinks(record).filter(({ base }) => ELEMENTS.has(base));
    const distinct = new Map(known.map((statement) => [`${statement.base} ${statement.value}`, statement]));
    return element(
      'oai_dc:dc',
      {
        'xmlns:oai_dc': NAMESPACE,
        'xmlns:dc': 'http://purl.org/dc/elements/1.1/',
        ...schemaLocation(NAMESPACE, schema),
      },
      Array.from(distinct.values(), ({ base, value }) => element(`dc:${base}`, {}, value)),
    );
  },
};
