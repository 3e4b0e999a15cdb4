// Writes a finding aid in EAD 2002, with a component for each site.
import { creatorsIn, textsUnder } from '../../../shared/metadata/elements.ts';
import { valuesIn } from '../../../shared/sheet/collections.ts';
import { isoDay } from '../../../shared/url/timestamp.ts';
import { VERSION } from '../../installation.ts';
import { institutionOf } from '../../seeds/archive-settings.ts';
import type { Task } from '../../task.ts';
import type { Selection } from '../export/selection.ts';
import { writeSingleFile } from '../export/single-file.ts';
import { strictUri } from '../formats/uri.ts';
import { type Content, element, type Markup, schemaLocation, XML_DECLARATION } from '../formats/xml.ts';
import { type Component, componentsOf, eadIdOf } from './components.ts';
import { provenanceOf } from './provenance.ts';

const NAMESPACE = 'urn:isbn:1-931666-22-9';
const ROOT = {
  xmlns: NAMESPACE,
  'xmlns:xlink': 'http://www.w3.org/1999/xlink',
  ...schemaLocation(NAMESPACE, 'https://www.loc.gov/ead/ead.xsd'),
};

const text = (name: string, value: string | undefined) => value && element(name, {}, value);

function note(name: string, head: string, texts: (string | undefined)[]): Content {
  const paragraphs = texts.flatMap((one) => one?.split(/\n+/) ?? []).filter(Boolean);
  return (
    paragraphs.length > 0 &&
    element(
      name,
      {},
      text('head', head),
      paragraphs.map((one) => text('p', one)),
    )
  );
}

function dates(components: Component[]): Content {
  const days = components.flatMap(({ site }) => [site.first.time, site.latest.time].map(isoDay)).sort();
  const ends = [...new Set([days[0], days.at(-1)])];
  const attributes = { type: 'inclusive', normal: ends.join('/'), datechar: 'capture' };
  return days.length > 0 && element('unitdate', attributes, ends.join(' to '));
}

/** ArchivesSpace reads the first extent as a number and a type, and the second as a summary. */
function extent(components: Component[]): Markup {
  const captures = components.reduce((sum, one) => sum + one.captures.length, 0);
  const summary = `${captures} ${captures === 1 ? 'capture' : 'captures'}`;
  const sites = `${components.length} ${components.length === 1 ? 'website' : 'websites'}`;
  return element('physdesc', {}, text('extent', sites), text('extent', summary));
}

function origination(creators: string[]): Content {
  return creators.map((name) => element('origination', { label: 'creator' }, text('name', name)));
}

function subjects(terms: string[], places: string[] = []): Content {
  const all = [...terms.map((term) => text('subject', term)), ...places.map((place) => text('geogname', place))];
  return all.length > 0 && element('controlaccess', {}, all);
}

function componentOf(component: Component): Markup {
  const { id, site, captures, link } = component;
  const { title, url, elements } = site;
  const target = {
    'xlink:type': 'simple',
    'xlink:href': link ?? strictUri(url),
    'xlink:title': title,
    'xlink:show': 'new',
  };
  const dao = element('dao', target, element('daodesc', {}, text('p', link ? 'Archived copy' : 'Original address')));
  const did = [text('unittitle', title), text('unitid', url), dates([component]), extent([component])];
  return element(
    'c',
    { id, level: 'file' },
    element('did', {}, did, origination(creatorsIn(elements)), dao),
    note('scopecontent', 'Scope and content', textsUnder(elements, 'description')),
    note('acqinfo', 'Provenance', provenanceOf(captures)),
    note('userestrict', 'Conditions of use', textsUnder(elements, 'rights')),
    subjects(textsUnder(elements, 'subject')),
  );
}

export function writeEad(selection: Selection, path: string, task: Task): Promise<void> {
  const { title, collection, archive } = selection;
  const record = collection?.record ?? {};
  const keeper = institutionOf(archive.journal).name;
  const components = componentsOf(selection);
  const header = element(
    'eadheader',
    { findaidstatus: 'draft' },
    text('eadid', eadIdOf(selection)),
    element(
      'filedesc',
      {},
      element('titlestmt', {}, text('titleproper', title)),
      keeper && element('publicationstmt', {}, text('publisher', keeper)),
    ),
    element(
      'profiledesc',
      {},
      element('creation', {}, `Drafted by Stillweb ${VERSION} on `, text('date', isoDay(Date.now()))),
    ),
  );
  const did = element(
    'did',
    {},
    [text('unittitle', title), text('unitid', eadIdOf(selection)), dates(components), extent(components)],
    origination(valuesIn(record.creator)),
    keeper && element('repository', {}, text('corpname', keeper)),
    text('langmaterial', record.language),
  );
  const source = `These web sites were captured${keeper ? ` by ${keeper}` : ''}. Each one's own note tells when and how, and what it lacks.`;
  const description = element(
    'archdesc',
    { level: 'collection' },
    did,
    note('scopecontent', 'Scope and content', [record.description]),
    note('acqinfo', 'Provenance', [source]),
    note('userestrict', 'Conditions of use', [record.rights]),
    subjects(valuesIn(record.subject), valuesIn(record.coverage)),
    element(
      'dsc',
      {},
      components.map((one) => [componentOf(one), '\n']),
    ),
  );
  return writeSingleFile(path, [XML_DECLARATION, element('ead', ROOT, header, '\n', description).xml, '\n'], task);
}
