// Lists the signs that a document is a paper, preprint, report or thesis.
import { count, type Measures } from './measures.ts';
import { ABSTRACT, CONCLUSION, INTRODUCTION, KEYWORDS, REFERENCES } from './words.ts';

export interface Sign {
  says: string;
  weight: number;
  holds(document: Measures): boolean;
}

const CITATION = /\[(?:\d{1,3}|\p{Lu}[\p{L}+]{1,15} ?\d{2,4}[a-z]?)[\],–-]|\p{L}{2}\.?,? \(?(?:19|20)\d\d[a-z]?[);]/gu;
const AFFILIATION = /univ|institut|department|dept\b|laborato|college|academy|research|\w@\w|大学/i;
const PUBLICATION =
  /\b(?:preprint|tech(?:nical|\.) (?:report|rep\.|memo|note)|(?:research|final|project) report|(?:working|discussion) paper|proceedings of|proc\. |journal\b|transactions on|to appear in|submitted to|published in|accepted for|vol(?:ume|\.) ?\d+.{0,12}(?:no\b|\()|issn)/i;
const THESIS =
  /(?:thesis|dissertation)\s(?:\w+\s)?(?:submitted|presented)|for\sthe\sdegree\sof|partial\sfulfil|zur\sErlangung|(?:doctoral|master['’]?s|ph\.? ?d\.?)\s(?:thesis|dissertation)|(?:diplom|master|bachelor)arbeit|thèse\s(?:de\sdoctorat|présentée)|tes[ie]s?\s(?:doctoral|di\s|de\s)|proefschrift/i;

function listsReferences({ text }: Measures): boolean {
  const heading = [...text.matchAll(new RegExp(REFERENCES, 'gimu'))].at(-1);
  if (heading && count(text.slice(heading.index, heading.index + 3000), /\b(?:19|20)\d\d|^\[\w+\]/gm) > 0) return true;
  // Letters to physics journals have the list, but no heading over it.
  const end = text.slice(-8000);
  return count(end, /^\[?\d{1,3}[\].]? ?\p{Lu}\.[ -]?\p{Lu}/gmu) >= 4 && count(end, /\b(?:19|20)\d\d\b/g) >= 4;
}

const isRunningText = ({ wordsPerPage, proseShare }: Measures) => wordsPerPage >= 120 && proseShare >= 0.4;

export const SIGNS_FOR: Sign[] = [
  {
    says: 'It has an abstract',
    weight: 3,
    holds: ({ abstract, text, pages }) => abstract !== '' || (pages > 15 && ABSTRACT.test(text.slice(0, 10_000))),
  },
  { says: 'It ends with a list of references', weight: 3, holds: listsReferences },
  { says: 'Its authors are named under a title', weight: 2, holds: ({ authors }) => authors.length > 0 },
  { says: 'Its first page names an institution', weight: 1, holds: ({ firstPage }) => AFFILIATION.test(firstPage) },
  { says: 'It has a DOI or an arXiv ID', weight: 3, holds: ({ doi, arxiv }) => Boolean(doi ?? arxiv) },
  {
    says: 'Its first page names a journal, a conference or a series of reports',
    weight: 2,
    holds: ({ firstPage }) => PUBLICATION.test(firstPage),
  },
  { says: 'It was submitted for a degree', weight: 3, holds: ({ text }) => THESIS.test(text.slice(0, 1500)) },
  { says: 'It lists keywords', weight: 1, holds: ({ text }) => KEYWORDS.test(text.slice(0, 6000)) },
  { says: 'It has an introduction', weight: 1, holds: ({ text }) => INTRODUCTION.test(text) },
  { says: 'It has results, conclusions or acknowledgements', weight: 1, holds: ({ text }) => CONCLUSION.test(text) },
  { says: 'It cites other works', weight: 1, holds: ({ text }) => count(text, CITATION) >= 5 },
  {
    says: 'It has numbered sections, figures or theorems',
    weight: 1,
    holds: ({ text }) => count(text, /^(?:\d\.?\d?\.? \p{Lu}\p{L}|(?:Figure|Fig\.|Table|Theorem|Lemma) \d)/gmu) >= 3,
  },
  { says: 'It is mostly running text', weight: 1, holds: (document) => isRunningText(document) && document.pages >= 2 },
  {
    says: 'It is as long as a paper',
    weight: 1,
    holds: (document) => isRunningText(document) && document.pages >= 3 && document.words >= 1000,
  },
];
