import { isoSeconds } from '../../../shared/url/timestamp.ts';
import { statementsWithLinks } from './description.ts';
import type { RecordFormat } from './format.ts';
import { element, schemaLocation } from './xml.ts';

/** The Goddard Library published no namespace, so this one is Stillweb's own. */
const NAMESPACE = 'urn:stillweb:goddard-core:1';

/** The list matches resources/schemas/goddard-core.xsd. */
export const GODDARD_ELEMENTS = new Set(
  `title title.alternate
   creator creator.employee creator.organization creator.code creator.contract creator.missionsProjects
   creator.instrument
   contributor contributor.employee contributor.organization contributor.code contributor.contract
   contributor.missionsProjects contributor.instrument
   subject subject.employee subject.organization subject.missionsProjects subject.competencies subject.instrument
   subject.businessPurpose subject.industries subject.uncontrolled
   coverage.spatial coverage.chronology coverage.projectPhase
   description date.created publisher.organization publisher.code type.information format.medium identifier source
   language relation.hasVersion rights audience`.split(/\s+/),
);

/** Writes the catalog's elements with nothing merged. Those that a library added are written as `local`. */
export const goddardCore: RecordFormat = {
  namespace: NAMESPACE,
  schema: 'goddard-core.xsd',
  collection: 'collection',
  write(record, schema) {
    const captured = record.capturedAt === undefined ? undefined : isoSeconds(record.capturedAt);
    return element(
      'record',
      { xmlns: NAMESPACE, ...schemaLocation(NAMESPACE, schema), id: record.id, captured },
      statementsWithLinks(record).map(({ name, value }) =>
        GODDARD_ELEMENTS.has(name) ? element(name, {}, value) : element('local', { name }, value),
      ),
    );
  },
};
