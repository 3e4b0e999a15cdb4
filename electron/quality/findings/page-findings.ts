// Reports pages that are in the archive, and yet are not what a reader came for.
import type { Action } from '../../../shared/api/quality.ts';
import { describeReason } from '../../../shared/reasons.ts';
import type { PageCheck } from '../check/check-file.ts';
import { groupBySeed } from '../crawl-pages.ts';
import { counted, type FullFinding, listing, newFinding } from './finding.ts';
import type { Gap } from './gaps.ts';
import type { PageSigns } from './page-signs.ts';
import type { AssessedCrawl, AssessedPage } from './assessed-crawl.ts';

type Remark = [page: AssessedPage, detail: string];

interface Template extends Pick<FullFinding, 'kind' | 'severity' | 'remedy'> {
  /** This tells the finding from others of its kind. */
  group?: string;
  verbs: [one: string, many: string];
  isPatchable?: boolean;
}

/** Returns one finding for each seed that holds any of the pages. */
function findingsBySeed(remarks: Remark[], { group = '', verbs, isPatchable, ...common }: Template): FullFinding[] {
  const groups = groupBySeed(remarks, ([page]) => page);
  return Array.from(groups, ([seed, own]) => {
    const items = own.map(([{ url }, detail]) => ({ url, detail, page: url }));
    const title = counted(items.length, 'page', ...verbs);
    const gaps = isPatchable ? own.map(([page]) => errorPageGap(seed, page)) : [];
    const actions: Action[] = isPatchable ? ['patch'] : [];
    return newFinding(group, { ...common, seed, title, ...listing(items), pages: items, gaps, actions });
  });
}

function remarksOn<Value>(
  values: Map<AssessedPage, Value>,
  describe: (value: Value) => string | null | undefined,
): Remark[] {
  return [...values].flatMap(([page, value]): Remark[] => {
    const detail = describe(value);
    return detail ? [[page, detail]] : [];
  });
}

function errorPageGap(seed: string, { url, depth }: AssessedPage): Gap {
  const place = { seed, url, depth, via: null, isPost: false };
  return { ...place, role: 'page', cause: 'broken', reason: { code: 'errorPage' }, pages: new Set() };
}

/** Reports error pages and plug-ins. A challenge page is left out, since it is reported as blocked. */
export function contentFindings(
  { isExtendable }: AssessedCrawl,
  signs: Map<AssessedPage, PageSigns>,
  gaps: Gap[],
): FullFinding[] {
  const remedy = isExtendable ? 'Patch asks again, in case that has passed.' : 'A new capture may do better.';
  const reported = new Set(gaps.map(({ url }) => url));
  return [
    ...findingsBySeed(
      remarksOn(signs, ({ errorMessage }) => errorMessage && `It says: ${errorMessage}`).filter(
        ([{ url }]) => !reported.has(url),
      ),
      {
        kind: 'errorPage',
        severity: 'gap',
        verbs: ['is an error page that answers 200', 'are error pages that answer 200'],
        remedy: `${describeReason({ code: 'errorPage' })} ${remedy}`,
        isPatchable: isExtendable,
      },
    ),
    ...findingsBySeed(
      remarksOn(signs, ({ plugIn }) => plugIn && `It embeds ${plugIn}`),
      {
        kind: 'plugIn',
        severity: 'gap',
        verbs: ['needs a plug-in', 'need a plug-in'],
        remedy: 'No browser of today runs Flash, Java or the like. Keep the files for an emulator, and note the gap.',
      },
    ),
  ];
}

/** Reports pages that fail in replay. A loss that a missing file explains is reported with that file. */
export function replayFindings(checks: Map<AssessedPage, PageCheck>, gaps: Gap[]): FullFinding[] {
  const explained = new Set(gaps.flatMap(({ pages }) => [...pages]));
  const remedy = 'Look at it in replay. If it matters, capture it with Record by hand.';
  return [
    ...findingsBySeed(
      remarksOn(checks, ({ failure }) => failure),
      {
        kind: 'replay',
        group: 'failure',
        severity: 'fault',
        verbs: ['does not load in replay', 'do not load in replay'],
        remedy,
      },
    ),
    ...findingsBySeed(
      remarksOn(checks, ({ loss }) => loss).filter(([page]) => !explained.has(page)),
      {
        kind: 'replay',
        group: 'loss',
        severity: 'fault',
        verbs: ['shows less in replay', 'show less in replay'],
        remedy,
      },
    ),
  ];
}
