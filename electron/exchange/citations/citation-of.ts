import { authorOf } from '../../../shared/cite/authors.ts';
import type { ArchivedCopy, Citation } from '../../../shared/cite/citation.ts';
import { tidyCopy } from '../../../shared/cite/cite.ts';
import { arxivIn, doiIn, yearIn } from '../../../shared/metadata/cited-values.ts';
import { creatorsIn, type ElementTexts, textsUnder } from '../../../shared/metadata/elements.ts';
import { oneLine } from '../../../shared/text.ts';
import type { Description } from '../formats/description.ts';
import { strictUri } from '../formats/uri.ts';

export type Holder = Pick<ArchivedCopy, 'collection' | 'archive' | 'institution'>;

/** Returns undefined for a plain creator, which may be either. */
export function isPersonIn(elements: ElementTexts, name: string): boolean | undefined {
  if (elements['creator.employee']?.includes(name)) return true;
  const isQualified = ([element, texts]: [string, string[]]) => element.startsWith('creator.') && texts.includes(name);
  return Object.entries(elements).some(isQualified) ? false : undefined;
}

export function citationOf(description: Description, copies: string[], holder: Holder): Citation {
  const { id, elements, url, capturedAt: time, replayUrl: archivedUrl, mime } = description;
  const under = (name: string) => textsUnder(elements, name).map(oneLine);
  const identifiers = [...new Set([url ?? [], under('identifier'), copies].flat())];
  return {
    id,
    title: oneLine(elements.title?.[0] ?? ''),
    authors: creatorsIn(elements).map((name) => authorOf(name, isPersonIn(elements, name))),
    year: yearIn(under('date')),
    abstract: under('description')[0],
    doi: doiIn(identifiers),
    arxiv: arxivIn(identifiers),
    keywords: under('subject'),
    urls: identifiers.filter((text) => /^https?:/.test(text)).map(strictUri),
    copy: url && time !== undefined ? tidyCopy({ ...holder, url, time, archivedUrl, mime }) : undefined,
  };
}
