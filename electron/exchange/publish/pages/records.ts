// Writes records, and the lists that lead to them, as plain pages that a search engine can read.
import { creatorsIn, plainElements, textsUnder } from '../../../../shared/metadata/elements.ts';
import { labelOf, type Template } from '../../../../shared/metadata/template.ts';
import { readableUrl } from '../../../../shared/url/readable.ts';
import { fileNameOf } from '../../../catalog/identity.ts';
import type { CatalogRecord } from '../../../catalog/tables/records.ts';
import { type Content, element } from '../../formats/xml.ts';
import { definitions, type Keeper, layout, type Links, link, moment, tag, type Version } from './layout.ts';
import { pager, recordPath } from './results.ts';

/** This stands for a site's ID in the list of the records that belong to none. */
export const UNSITED = 'other';
export const RECORDS_IN_A_LIST = 200;

export const listPath = (site: string, page: number) => `lists/${site}-${page}.html`;

export interface ListedRecord {
  id: string;
  title: string;
  url: string;
}

interface Above {
  title: string;
  path: string;
}

export function listed({ id, url, elements }: CatalogRecord): ListedRecord {
  return { id, url, title: elements.title?.[0]?.text ?? fileNameOf(url) };
}

const upTo = (root: string, above: Above | undefined) =>
  above && element('p', { class: 'muted' }, 'From ', link(root + above.path, above.title));

export interface ShownRecord {
  record: CatalogRecord;
  /** The earliest comes first. */
  versions: Version[];
  site: Above | undefined;
}

export function recordPage(keeper: Keeper, links: Links, template: Template, { record, versions, site }: ShownRecord) {
  const { title } = listed(record);
  const { title: _title, ...elements } = plainElements(record.elements);
  const terms = Object.entries(elements).map(([name, values]): [string, Content[]] => [
    labelOf(template, name),
    values,
  ]);
  const latest = versions.at(-1);
  const isOfWeb = record.url.startsWith('http');
  const body = [
    upTo(links.root, site),
    element('h1', { dir: 'auto' }, title),
    latest
      ? element(
          'p',
          {},
          element(
            'a',
            { class: 'button', href: links.version(latest) },
            isOfWeb ? 'View the archived copy' : 'Open the file',
          ),
        )
      : element('p', {}, 'The archive has this description only.'),
    definitions([
      ['Original address', isOfWeb && !elements.identifier?.includes(record.url) ? [record.url] : []],
      ...terms,
      [isOfWeb ? 'Captured' : 'Added', versions.toReversed().map((one) => link(links.version(one), moment(one.time)))],
    ]),
  ];
  const named = { title: [title], creator: creatorsIn(elements), date: textsUnder(elements, 'date') };
  const head = Object.entries(named).flatMap(([name, values]) =>
    values.map((content) => tag('meta', { name: `DC.${name}`, content })),
  );
  return layout(keeper, links.root, { title, description: textsUnder(elements, 'description')[0], head, body });
}

interface List {
  id: string;
  site: Above | undefined;
  records: ListedRecord[];
  page: number;
  pages: number;
}

export function listPage(keeper: Keeper, root: string, { id, site, records, page, pages }: List): string {
  const title = site ? `Pages and files of ${site.title}` : 'Other records';
  const items = records.map(({ id: record, title: name, url }) => {
    const address = url.startsWith('http') && element('p', { class: 'muted' }, readableUrl(url));
    return element('li', { dir: 'auto' }, link(root + recordPath(record), name), address);
  });
  const body = [
    upTo(root, site),
    element('h1', { dir: 'auto' }, title),
    element('ul', { class: 'entries' }, items),
    pager(page, pages, (other) => root + listPath(id, other)),
  ];
  return layout(keeper, root, { title: page > 1 ? `${title}, page ${page}` : title, body });
}
