// Reports pages that are in the archive, and yet are not what a reader came for.
import type { Action, PageNote } from '../../../shared/api/quality.ts';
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
  checks: Map<AssessedPage, PageCheck>,
  gaps: Gap[],
): FullFinding[] {
  const remedy = isExtendable ? 'Patch asks again, in case that has passed.' : 'A new capture may do better.';
  const reported = new Set(gaps.map(({ url }) => url));
  return [
    ...findingsBySeed(
      remarksOn(signs, ({ errorMessage }) => errorMessage && `It says: ${errorMessage}`).filter(
        ([page]) => !reported.has(page.url) && checks.get(page)?.errorMessage !== null,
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

export type NotedPage = PageNote & { page: AssessedPage };

/** A flag is a finding, so that it counts in the suggested verdict and is kept with the sign-off. */
export function noteFindings(noted: NotedPage[]): FullFinding[] {
  const remarksWith = (flag: boolean) =>
    noted.filter(({ isFlagged }) => isFlagged === flag).map(({ page, note }): Remark => [page, note]);
  return [
    ...findingsBySeed(remarksWith(true), {
      kind: 'flagged',
      severity: 'gap',
      verbs: ['was flagged in review', 'were flagged in review'],
      remedy: 'Mend what is wrong and take the flag off under Review, or sign off with known gaps.',
    }),
    ...findingsBySeed(remarksWith(false), {
      kind: 'flagged',
      group: 'note',
      severity: 'note',
      verbs: ['has a reviewer’s note', 'have a reviewer’s note'],
      remedy: 'Notes are written and changed under Review.',
    }),
  ];
}

const RECORD = 'Look at it in replay. If it matters, capture it with Record by hand.';
const OPEN_EXACTLY =
  'The fault is the viewer’s, and a new capture will not mend it. Open exactly shows the page without it.';

interface ReplayTemplate extends Omit<Template, 'kind'> {
  kind?: 'viewer';
  describe: (check: PageCheck) => string | undefined;
  /** A missing file would explain this, and then it is reported with that file alone. */
  followsFromGaps?: boolean;
}

const IN_REPLAY: ReplayTemplate[] = [
  {
    group: 'failure',
    severity: 'fault',
    verbs: ['does not load in replay', 'do not load in replay'],
    remedy: RECORD,
    describe: ({ failure }) => failure,
  },
  {
    group: 'loss',
    severity: 'fault',
    verbs: ['shows less in replay', 'show less in replay'],
    remedy: RECORD,
    describe: ({ loss }) => loss,
    followsFromGaps: true,
  },
  {
    group: 'script',
    severity: 'fault',
    verbs: [
      'has a script error that it did not have at capture',
      'have script errors that they did not have at capture',
    ],
    remedy: RECORD,
    describe: ({ loss, scripts }) => (loss ? undefined : scripts?.fault),
    followsFromGaps: true,
  },
  {
    group: 'promise',
    severity: 'gap',
    verbs: ['has a script that fails quietly in replay', 'have scripts that fail quietly in replay'],
    remedy: 'Nothing is missing as the page loads. Try its controls in replay.',
    describe: ({ loss, scripts }) => (loss ? undefined : scripts?.doubt),
    followsFromGaps: true,
  },
  {
    group: 'picture',
    severity: 'gap',
    verbs: ['has a broken picture', 'have broken pictures'],
    remedy: 'What the site sent in its place is no picture that a browser can show. A new capture may do better.',
    describe: ({ brokenPictures }) => brokenPictures?.join(', '),
  },
  {
    kind: 'viewer',
    severity: 'fault',
    verbs: ['is shown wrongly by the viewer', 'are shown wrongly by the viewer'],
    remedy: OPEN_EXACTLY,
    describe: ({ viewer }) => viewer?.fault,
  },
  {
    kind: 'viewer',
    group: 'doubt',
    severity: 'gap',
    verbs: ['may not work fully in the viewer', 'may not work fully in the viewer'],
    remedy: 'It looks right as it loads. Try its controls, and choose Open exactly if one fails.',
    describe: ({ viewer }) => viewer?.doubt,
  },
];

/** Reports what a check of replay has seen of the pages themselves. */
export function replayFindings(checks: Map<AssessedPage, PageCheck>, gaps: Gap[]): FullFinding[] {
  // The page lacked any other file at capture too, so that explains no difference.
  const telling = gaps.filter(({ use, cause }) => !use && (cause === 'neverAsked' || cause === 'cutShort'));
  const explained = new Set(telling.flatMap(({ pages }) => [...pages]));
  return IN_REPLAY.flatMap(({ describe, followsFromGaps, kind, ...template }) => {
    const remarks = remarksOn(checks, describe).filter(([page]) => !(followsFromGaps && explained.has(page)));
    return findingsBySeed(remarks, { ...template, kind: kind ?? 'replay' });
  });
}
