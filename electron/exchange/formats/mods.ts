import { isoSeconds } from '../../../shared/url/timestamp.ts';
import { type Description, isLanguageTag, type Medium, mediumOf, type Statement, statementsOf } from './description.ts';
import type { RecordFormat } from './format.ts';
import { strictUri } from './uri.ts';
import { type Content, element, type Markup, schemaLocation } from './xml.ts';

const NAMESPACE = 'http://www.loc.gov/mods/v3';

const RESOURCE_TYPES: Record<Medium, string> = {
  text: 'text',
  image: 'still image',
  video: 'moving image',
  audio: 'sound recording',
};
const NAME_TYPES = new Map([
  ['employee', 'personal'],
  ['organization', 'corporate'],
  ['code', 'corporate'],
]);

function name({ qualifier = '', value }: Statement, ...more: Content[]): Markup {
  const attributes = { type: NAME_TYPES.get(qualifier), displayLabel: qualifier || undefined };
  return element('name', attributes, element('namePart', {}, value), more);
}

function agent(statement: Statement): Markup {
  return name(statement, element('role', {}, element('roleTerm', { type: 'text' }, statement.base)));
}

function subject(statement: Statement): Markup {
  const { qualifier, value } = statement;
  const about = NAME_TYPES.has(qualifier ?? '') ? name(statement) : element('topic', {}, value);
  return element('subject', { displayLabel: qualifier }, about);
}

function coverage({ qualifier, value }: Statement): Markup {
  const kind = qualifier === 'spatial' ? 'geographic' : qualifier === 'chronology' ? 'temporal' : 'topic';
  return element('subject', { displayLabel: qualifier }, element(kind, {}, value));
}

function related(type: string | undefined, value: string): Markup {
  const item = URL.canParse(value)
    ? element('identifier', { type: 'uri' }, value)
    : element('titleInfo', {}, element('title', {}, value));
  return element('relatedItem', { type }, item);
}

function language({ value }: Statement): Markup {
  const kind = isLanguageTag(value) ? { type: 'code', authority: 'rfc5646' } : { type: 'text' };
  return element('language', {}, element('languageTerm', kind, value));
}

/** The keys are unqualified element names. Publisher, date and format are grouped further down. */
const CROSSWALK = new Map<string, (statement: Statement) => Markup>(
  Object.entries({
    title: ({ qualifier, value }) =>
      element('titleInfo', { type: qualifier && 'alternative' }, element('title', {}, value)),
    creator: agent,
    contributor: agent,
    subject,
    coverage,
    language,
    description: ({ value }) => element('abstract', {}, value),
    type: ({ value }) => element('genre', {}, value),
    identifier: ({ value }) => element('identifier', { type: URL.canParse(value) ? 'uri' : undefined }, value),
    source: ({ value }) => related('original', value),
    relation: ({ qualifier, value }) => related(qualifier === 'hasVersion' ? 'otherVersion' : undefined, value),
    rights: ({ value }) => element('accessCondition', {}, value),
    audience: ({ value }) => element('targetAudience', {}, value),
  }),
);

/** MODS allows no wrapper that is empty. */
function wrapper(tag: string, parts: (Markup | false)[]): Content {
  return parts.some(Boolean) && element(tag, {}, parts);
}

function origin(statements: Statement[], capturedAt: number | undefined): Content {
  return wrapper('originInfo', [
    ...statements.map(({ base, value }) => base === 'publisher' && element('publisher', {}, value)),
    ...statements.map(({ base, qualifier = 'created', value }) => {
      if (base !== 'date') return false;
      return qualifier === 'created'
        ? element('dateCreated', {}, value)
        : element('dateOther', { type: qualifier }, value);
    }),
    capturedAt !== undefined && element('dateCaptured', { encoding: 'w3cdtf' }, isoSeconds(capturedAt)),
  ]);
}

function physical(statements: Statement[], mime: string): Content {
  const formats = statements.filter(({ base, value }) => base === 'format' && value !== mime);
  return wrapper('physicalDescription', [
    mime !== '' && element('internetMediaType', {}, mime),
    ...formats.map(({ qualifier, value }) => element(qualifier === 'extent' ? 'extent' : 'form', {}, value)),
  ]);
}

function location({ url, replayUrl }: Description): Content {
  const archived = { displayLabel: 'Archived copy', usage: 'primary display', access: 'object in context' };
  return wrapper('location', [
    replayUrl !== undefined && element('url', archived, strictUri(replayUrl)),
    url !== undefined && element('url', { displayLabel: 'Original address' }, strictUri(url)),
  ]);
}

/** Writes MODS 3.8. */
export const mods: RecordFormat = {
  namespace: NAMESPACE,
  schema: 'http://www.loc.gov/standards/mods/v3/mods-3-8.xsd',
  collection: 'modsCollection',
  write(record, schema) {
    const statements = statementsOf(record);
    return element(
      'mods',
      { xmlns: NAMESPACE, ...schemaLocation(NAMESPACE, schema), version: '3.8' },
      statements.map((statement) => CROSSWALK.get(statement.base)?.(statement)),
      element('typeOfResource', {}, RESOURCE_TYPES[mediumOf(record.mime)]),
      origin(statements, record.capturedAt),
      physical(statements, record.mime),
      location(record),
      element(
        'recordInfo',
        {},
        element('recordIdentifier', {}, record.id),
        element('recordChangeDate', { encoding: 'w3cdtf' }, isoSeconds(record.datestamp)),
      ),
    );
  },
};
