// A work shows what is printed in it, except where a person has edited or reviewed its record. So does its citation.
import { arxivIn, doiIn, yearIn } from '../../../shared/metadata/cited-values.ts';
import { creatorsIn, type ElementTexts, textsOf } from '../../../shared/metadata/elements.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { idOf, keyOf } from '../../catalog/identity.ts';
import type { FrontMatter } from '../judge/front-matter.ts';

const PRINTED = ['title', 'creator', 'description', 'date.created', 'identifier'];
/** These are mostly inherited from the site, and name an author only where a person has entered them. */
const FURTHER_AUTHORS = ['creator.employee', 'creator.organization'];

/** Returns the corrections to the document at an address. */
export type Corrections = (url: string) => ElementTexts;

export function correctionsIn({ mirror, records, indexer }: Catalog): Corrections {
  return (url) => {
    const id = idOf(keyOf(url));
    const edits = mirror.editsOf(id);
    const record = Object.keys(edits).length > 0 ? records.byId(id) : undefined;
    if (!record) return {};
    const { elements, isReviewed } = indexer.valuesOf(record);
    const names = [
      ...PRINTED.filter((name) => isReviewed || name in edits),
      ...FURTHER_AUTHORS.filter((name) => name in edits),
    ];
    return Object.fromEntries(names.map((name) => [name, textsOf(elements[name])]));
  };
}

export function elementsOf({ title, authors, abstract, year, doi, arxiv }: FrontMatter): ElementTexts {
  return {
    title: [title],
    creator: authors,
    description: abstract ? [abstract] : [],
    'date.created': year ? [String(year)] : [],
    identifier: [doi ? `doi:${doi}` : [], arxiv ? `arXiv:${arxiv}` : []].flat(),
  };
}

export function corrected(front: FrontMatter, corrections: ElementTexts): FrontMatter {
  const { title, description, identifier, 'date.created': dates } = corrections;
  return {
    title: title?.[0] ?? front.title,
    authors: creatorsIn({ creator: front.authors, ...corrections }),
    abstract: description ? (description[0] ?? '') : front.abstract,
    year: dates ? Number(yearIn(dates)) || null : front.year,
    doi: identifier ? (doiIn(identifier) ?? null) : front.doi,
    arxiv: identifier ? (arxivIn(identifier) ?? null) : front.arxiv,
  };
}
