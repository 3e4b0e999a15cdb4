// Pages that are in the archive, and yet are not what a reader came for.
import { grouped } from '../../../shared/grouped.ts';
import type { PageCheck } from '../check/check-file.ts';
import { counted, type FullFinding, listing, newFinding } from './finding.ts';
import type { Gap } from './gaps.ts';
import type { PageSigns } from './page-signs.ts';
import type { AssessedCrawl, AssessedPage } from './assessed-crawl.ts';

type Said = [page: AssessedPage, detail: string];
type Wording = Pick<FullFinding, 'kind' | 'severity' | 'remedy'> & { verbs: [string, string] };

function bySeed(said: Said[], { verbs, ...wording }: Wording, more?: (pages: AssessedPage[]) => object): FullFinding[] {
  const groups = grouped(said, ([page]) => page.seed);
  return Array.from(groups, ([seed, group]) => {
    const items = group.map(([{ url }, detail]) => ({ url, detail, page: url }));
    const title = counted(items.length, 'page', ...verbs);
    const own = { seed, title, ...listing(items), pages: items, ...more?.(group.map(([page]) => page)) };
    return newFinding(verbs[1], { ...wording, ...own });
  });
}

function saying<Value>(values: Map<AssessedPage, Value>, say: (value: Value) => string | null | undefined): Said[] {
  return [...values].flatMap(([page, value]): Said[] => {
    const detail = say(value);
    return detail ? [[page, detail]] : [];
  });
}

function asGap({ seed, url, depth }: AssessedPage): Gap {
  return { seed, url, depth, role: 'page', via: null, isPost: false, cause: 'broken', reason: '', pages: new Set() };
}

/** The challenge page of a host that blocked the capture is told of as that. */
export function contentFindings(
  { canGoOn }: AssessedCrawl,
  signs: Map<AssessedPage, PageSigns>,
  gaps: Gap[],
): FullFinding[] {
  const told = new Set(gaps.map(({ url }) => url));
  return [
    ...bySeed(
      saying(signs, ({ errorMessage }) => errorMessage && `It says: ${errorMessage}`).filter(
        ([{ url }]) => !told.has(url),
      ),
      {
        kind: 'errorPage',
        severity: 'gap',
        verbs: ['is an error page that answers 200', 'are error pages that answer 200'],
        remedy: `The site sent an error in place of the page.${canGoOn ? ' Patch asks again, in case that has passed.' : ' A new capture may do better.'}`,
      },
      (pages) => (canGoOn ? { actions: ['patch'], gaps: pages.map(asGap) } : {}),
    ),
    ...bySeed(
      saying(signs, ({ plugIn }) => plugIn && `It embeds ${plugIn}`),
      {
        kind: 'plugIn',
        severity: 'gap',
        verbs: ['needs a plug-in', 'need a plug-in'],
        remedy: 'No browser of today runs Flash, Java or the like. Keep the files for an emulator, and note the gap.',
      },
    ),
  ];
}

/** A page that lacks a file is told of with that file, however it looks for the lack. */
export function replayFindings(checks: Map<AssessedPage, PageCheck>, gaps: Gap[]): FullFinding[] {
  const explained = new Set(gaps.flatMap(({ pages }) => [...pages]));
  const remedy = 'Look at it in replay. If it matters, capture it with Record by hand.';
  return [
    ...bySeed(
      saying(checks, ({ failure }) => failure),
      { kind: 'replay', severity: 'fault', verbs: ['does not load in replay', 'do not load in replay'], remedy },
    ),
    ...bySeed(
      saying(checks, ({ loss }) => loss).filter(([page]) => !explained.has(page)),
      { kind: 'replay', severity: 'fault', verbs: ['shows less in replay', 'show less in replay'], remedy },
    ),
  ];
}
