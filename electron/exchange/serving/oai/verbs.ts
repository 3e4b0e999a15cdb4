import { isoSeconds } from '../../../../shared/url/timestamp.ts';
import { type Content, element, type Markup } from '../../formats/xml.ts';
import type { Site } from '../site.ts';
import { OaiError } from './error.ts';
import { findItem, type Item, identifierPrefix, isAway, itemOf } from './items.ts';
import { listSets, queryOf } from './listing.ts';
import { METADATA_FORMATS, type MetadataFormat } from './metadata-formats.ts';
import { type Arguments, dateRange, type Verb } from './request.ts';
import { badToken, readToken, recordsToken, setsToken, tokenElement } from './resumption.ts';
import { mayBeNamed } from './sets.ts';

const HEADERS_A_PAGE = 500;
const SETS_A_PAGE = 1000;
/** The protocol demands an address. This one is reserved, and reaches nobody. */
const NO_EMAIL = 'nobody@stillweb.invalid';

const noSets = () => new OaiError('noSetHierarchy', 'This repository has no sets, as it has no records yet.');
const text = (name: string, value: string) => element(name, {}, value);

function schemaUrl({ base }: Site, { schema }: MetadataFormat): string {
  return new URL(schema, `${base}/schemas/`).href;
}

function formatNamed(prefix = ''): MetadataFormat | undefined {
  return Object.hasOwn(METADATA_FORMATS, prefix) ? METADATA_FORMATS[prefix] : undefined;
}

function unknownFormat(): never {
  throw new OaiError('cannotDisseminateFormat', `The formats here are ${Object.keys(METADATA_FORMATS).join(', ')}.`);
}

function itemNamed(site: Site, identifier = ''): Item {
  const item = findItem(site, identifier);
  if (!item) throw new OaiError('idDoesNotExist', 'This repository has no item with that identifier or address.');
  return item;
}

function header({ identifier, datestamp, sets, resource }: Item): Markup {
  return element(
    'header',
    { status: resource ? undefined : 'deleted' },
    text('identifier', identifier),
    text('datestamp', isoSeconds(datestamp)),
    sets.map((spec) => text('setSpec', spec)),
  );
}

async function record(site: Site, item: Item, format: MetadataFormat): Promise<Markup> {
  const metadata = item.resource && (await format.write(item.resource, schemaUrl(site, format), site));
  return element('record', {}, header(item), metadata && element('metadata', {}, metadata));
}

async function list(site: Site, given: Arguments, hasMetadata: boolean): Promise<Content> {
  const register = site.catalog.register.entries;
  const { resumptionToken, metadataPrefix: prefix = '', set } = given;
  const state = resumptionToken
    ? readToken(resumptionToken, recordsToken)
    : { prefix, ...dateRange(given), set, after: 0, cursor: 0, size: 0 };
  const format = formatNamed(state.prefix);
  if (!format && resumptionToken) throw badToken();
  if (!format) unknownFormat();

  const query = queryOf(register, state);
  const pageSize = hasMetadata ? format.pageSize : HEADERS_A_PAGE;
  const entries = register.shownAfter(query, state.after, pageSize + 1);
  if (entries.length === 0 && set && register.earliestShown() === undefined) throw noSets();
  if (entries.length === 0) throw new OaiError('noRecordsMatch', 'No record is in that set and between those dates.');
  const page = entries.slice(0, pageSize);
  const after = entries.length > pageSize ? page.at(-1)?.number : undefined;
  if (after !== undefined && state.size === 0) state.size = register.countShown(query);

  const identifiers = identifierPrefix(site.archive);
  const written: Content[] = [];
  for (const entry of page.filter((one) => !isAway(site, one))) {
    const item = itemOf(site, identifiers, entry);
    written.push(hasMetadata ? await record(site, item, format) : header(item), '\n');
  }
  return [written, tokenElement(state, page.length, after)];
}

/** Each function returns the content of its verb's element. */
export const VERBS: Record<Verb, (site: Site, given: Arguments) => Content | Promise<Content>> = {
  Identify({ archive, catalog, profile, base }) {
    const email = profile.settings.operator?.email ?? '';
    return [
      text('repositoryName', archive.name),
      text('baseURL', `${base}/oai`),
      text('protocolVersion', '2.0'),
      text('adminEmail', /@[^.]+\.[^.]/.test(email) ? email : NO_EMAIL),
      text('earliestDatestamp', isoSeconds(catalog.register.entries.earliestShown() ?? Date.now())),
      text('deletedRecord', 'persistent'),
      text('granularity', 'YYYY-MM-DDThh:mm:ssZ'),
      text('compression', 'gzip'),
    ];
  },

  ListMetadataFormats(site, { identifier }) {
    if (identifier && !itemNamed(site, identifier).resource)
      throw new OaiError('noMetadataFormats', 'This item is deleted.');
    return Object.entries(METADATA_FORMATS).map(([prefix, format]) => {
      const about = [text('schema', schemaUrl(site, format)), text('metadataNamespace', format.namespace)];
      return element('metadataFormat', {}, text('metadataPrefix', prefix), about);
    });
  },

  ListSets({ catalog }, { resumptionToken }) {
    const all = listSets(catalog.register.entries).filter((set) => mayBeNamed(catalog, set));
    const state = resumptionToken ? readToken(resumptionToken, setsToken) : { after: '', cursor: 0, size: all.length };
    const left = all.filter(({ spec }) => spec > state.after);
    if (left.length === 0) throw resumptionToken ? badToken() : noSets();
    const page = left.slice(0, SETS_A_PAGE);
    const sets = page.map(({ spec, name, seed }) => {
      const shown = seed && !catalog.access.allowsSeed(seed) ? 'A seed that is not open' : name;
      return element('set', {}, text('setSpec', spec), text('setName', shown));
    });
    return [sets, tokenElement(state, page.length, left.length > page.length ? page.at(-1)?.spec : undefined)];
  },

  GetRecord(site, { identifier, metadataPrefix }) {
    const format = formatNamed(metadataPrefix) ?? unknownFormat();
    return record(site, itemNamed(site, identifier), format);
  },

  ListIdentifiers: (site, given) => list(site, given, false),
  ListRecords: (site, given) => list(site, given, true),
};
