import { arxivIn, doiIn, yearIn } from '../../../shared/metadata/cited-values.ts';
import { creatorsIn, textsUnder } from '../../../shared/metadata/elements.ts';
import { partsOfName } from '../../../shared/metadata/names.ts';
import { oneLine } from '../../../shared/text.ts';
import { isoDay } from '../../../shared/url/timestamp.ts';
import type { Description } from '../formats/description.ts';
import { strictUri } from '../formats/uri.ts';

/** Holds what a reference manager needs of a record. Every value is one line. */
export interface Citation {
  id: string;
  title: string;
  /** An organisation's whole name is its `family`. */
  authors: ReturnType<typeof partsOfName>[];
  year?: string;
  abstract?: string;
  doi?: string;
  arxiv?: string;
  keywords: string[];
  urls: string[];
  /** The day of the capture is written as 2026-05-04. */
  accessed?: string;
}

export function citationOf({ id, elements, url, capturedAt }: Description, copies: string[]): Citation {
  const under = (name: string) => textsUnder(elements, name).map(oneLine);
  const identifiers = [...new Set([url ?? [], under('identifier'), copies].flat())];
  const isPerson = (name: string) =>
    [elements.creator, elements['creator.employee']].some((all) => all?.includes(name));
  return {
    id,
    title: oneLine(elements.title?.[0] ?? ''),
    authors: creatorsIn(elements).map((name) =>
      isPerson(name) ? partsOfName(oneLine(name)) : { family: oneLine(name), given: '', suffix: '' },
    ),
    year: yearIn(under('date')),
    abstract: under('description')[0],
    doi: doiIn(identifiers),
    arxiv: arxivIn(identifiers),
    keywords: under('subject'),
    urls: identifiers.filter((text) => /^https?:/.test(text)).map(strictUri),
    accessed: capturedAt === undefined ? undefined : isoDay(capturedAt),
  };
}
