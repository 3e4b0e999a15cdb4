import type { Reason, Verdict } from '../../../shared/api/eprints.ts';
import { type Description, NO_TEXT } from '../../documents/description.ts';
import { type FrontMatter, frontMatterOf, unheadedAbstract } from './front-matter.ts';
import { measure } from './measures.ts';
import { isTalk, SIGNS_AGAINST } from './signs-against.ts';
import { SIGNS_FOR } from './signs-for.ts';

const MIN_KEPT_SCORE = 6;
const MIN_DOUBTFUL_SCORE = 3;
/** A page with fewer characters is taken for a scan with only a stamp or a page number. */
const MIN_PAGE_CHARACTERS = 15;
const PRINT_TYPES = ['application/pdf', 'application/postscript', 'application/x-dvi'];

/** Holds the result of judging one file. */
export interface Finding extends FrontMatter {
  verdict: Verdict | 'failed';
  reasons: Reason[];
  mime: string;
  pages: number | null;
  isTalk: boolean;
  lacksGhostscript: boolean;
}

/** Detects text from fonts that have no character map, which comes out as symbols. */
function isGarbled(text: string): boolean {
  const sample = text.slice(0, 20_000).replace(/[\s\d.]/g, '');
  return sample.length > 200 && sample.replace(/\P{L}/gu, '').length < sample.length * 0.5;
}

/** Returns the verdict and its reason if the file's text cannot be scored. */
function unscorableVerdict({
  mime,
  thin,
  lacks,
  isUnreadable,
  text,
  pages = 0,
}: Description): [Finding['verdict'], string] | undefined {
  if (!PRINT_TYPES.includes(mime)) return ['failed', `It is no PDF, PostScript or DVI file. ${thin ?? ''}`.trim()];
  // A long file may be read only at its ends, which is enough to judge it.
  if (thin && (lacks || isUnreadable || !text)) return [lacks ? 'doubtful' : 'failed', thin];
  if (text.length < pages * MIN_PAGE_CHARACTERS) return ['doubtful', NO_TEXT];
  return isGarbled(text) ? ['doubtful', 'Its fonts do not say which letters they print.'] : undefined;
}

export function judge(description: Description): Finding {
  const front = frontMatterOf(description);
  const { mime, pages = null } = description;
  const facts = { ...front, mime, pages, lacksGhostscript: description.lacks === 'ghostscript' };
  const unscorable = unscorableVerdict(description);
  if (unscorable)
    return { ...facts, verdict: unscorable[0], reasons: [{ says: unscorable[1], weight: 0 }], isTalk: false };

  const measures = measure(description, front);
  const reasons = [...SIGNS_AGAINST, ...SIGNS_FOR]
    .filter((sign) => sign.holds(measures))
    .map(({ says, weight }) => ({ says, weight }));
  const score = reasons.reduce((sum, { weight }) => sum + weight, 0);
  const verdict = score >= MIN_KEPT_SCORE ? 'kept' : score >= MIN_DOUBTFUL_SCORE ? 'doubtful' : 'rejected';
  // An abstract with no heading is a guess, so it does not count towards the score.
  const abstract = front.abstract || (verdict === 'kept' ? unheadedAbstract(description) : '');
  return { ...facts, abstract, verdict, reasons, isTalk: isTalk(measures) };
}
