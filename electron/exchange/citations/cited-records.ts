import type { Selection } from '../export/selection.ts';
import { describeRecord } from '../formats/describe-record.ts';
import { citationOf, type Holder } from './citation-of.ts';
import type { Citation } from '../../../shared/cite/citation.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { institutionOf } from '../../seeds/archive-settings.ts';
import { collectionOf } from '../access-address.ts';
import { baseOf } from '../../../shared/metadata/elements.ts';
import { correctionsIn, elementsOf } from '../../eprints/works/corrections.ts';
import { bestFirst, frontMatterFrom } from '../../eprints/works/sources.ts';
import type { Description } from '../formats/description.ts';
import type { CatalogRecord } from '../../catalog/tables/records.ts';
import { eprintTables } from '../../eprints/tables/tables.ts';

/** Yields each record to cite with the addresses of its copies. An e-print's sources are cited once, as their work. */
function* recordsToCite(selection: Selection) {
  const { catalog, archive, wholeSeeds, isEverything } = selection;
  const { works } = eprintTables(archive.cache);
  const cited = new Set<string>();
  const others: number[] = [];
  for (const record of selection.chosenRecords()) {
    const copies = works.keptAddresses(record.url);
    const lead = copies[0] ? catalog.records.byUrl(copies[0]) : undefined;
    if (!lead) others.push(record.number);
    else if (!cited.has(lead.id)) {
      cited.add(lead.id);
      yield { record: lead, copies };
    }
  }
  // Whole seeds include home pages and CVs, which nobody wants to cite.
  if (cited.size > 0 && others.length > 0 && (isEverything || wholeSeeds.size > 0)) {
    selection.notes.push('Only the e-prints are cited. To cite other records, choose them by a search.');
    return;
  }
  for (const number of others) {
    const record = catalog.records.byNumber(number);
    if (record) yield { record, copies: [] };
  }
}

/** An e-print is cited as its work is shown, and not by the dates and names in its file's properties or its site's record. */
function describeCited({ catalog, archive, access, publicUrl }: Selection, record: CatalogRecord): Description {
  const description = describeRecord(catalog, record, publicUrl);
  const { files, works } = eprintTables(archive.cache);
  const work = works.byId(works.idsOfRecord(record.id)[0] ?? 0);
  if (!work || work.verdict === 'rejected') return description;
  const open = bestFirst(files.sourcesBy('work', work.id)).filter(
    ({ url }) => url === work.lead || access.allowsUrl(url),
  );
  const shown = { ...elementsOf(frontMatterFrom(open)), ...correctionsIn(catalog)(work.lead) };
  const others = Object.entries(description.elements).filter(([name]) => !['creator', 'date'].includes(baseOf(name)));
  const identifier = [...(shown.identifier ?? []), ...(description.elements.identifier ?? [])];
  return { ...description, elements: { ...Object.fromEntries(others), ...shown, identifier } };
}

export function holderOfRecord(catalog: Catalog, record: CatalogRecord): Holder {
  const { name, journal } = catalog.archive;
  return { collection: collectionOf(catalog, record), archive: name, institution: institutionOf(journal).name };
}

/** Yields the text of a file that a reference manager imports. */
export function* citationsAs(entry: (citation: Citation) => string, selection: Selection): Generator<string> {
  const { catalog, access, taken, withheld } = selection;
  for (const { record, copies } of recordsToCite(selection)) {
    const isAllowed = access.allowsRecord(record);
    (isAllowed ? taken : withheld).records++;
    const open = copies.filter((url) => access.allowsUrl(url));
    if (isAllowed) yield entry(citationOf(describeCited(selection, record), open, holderOfRecord(catalog, record)));
  }
}
