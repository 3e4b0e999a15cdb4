// One fault on many pages is one finding: gaps are taken together by seed, cause and site.
import { getDomain } from 'tldts';
import type { Action, Cause } from '../../../shared/api/quality.ts';
import { grouped } from '../../../shared/grouped.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { describeReason } from '../../../shared/reasons.ts';
import { counted, type FullFinding, listing, newFinding } from './finding.ts';
import type { Gap } from './gaps.ts';
import type { AssessedCrawl } from './assessed-crawl.ts';

interface Advice {
  verbs: [one: string, many: string];
  remedy: string;
  action?: Action;
  severity?: FullFinding['severity'];
}

const ADVICE = {
  blocked: {
    verbs: ['was blocked', 'were blocked'],
    remedy: 'The site refused. Patch asks again; if it refuses still, wait, give the seed a longer delay, or sign in.',
    action: 'patch',
  },
  cutShort: { verbs: ['was cut short', 'were cut short'], remedy: 'Patch fetches it again.', action: 'patch' },
  neverAsked: {
    verbs: ['was never asked for', 'were never asked for'],
    remedy: 'Only replay showed the need. Patch fetches it.',
    action: 'patch',
  },
  outOfScope: {
    verbs: ['is out of scope', 'are out of scope'],
    remedy: 'The seed takes nothing from outside its scope. Patch fetches what its pages need.',
    action: 'patch',
  },
  broken: {
    verbs: ['is broken on the live site', 'are broken on the live site'],
    remedy: 'Visitors did not get it either. Patch asks again, in case the site has been mended.',
    action: 'patch',
  },
  robots: {
    verbs: ['is blocked by robots.txt', 'are blocked by robots.txt'],
    remedy: 'If you have the right to, change how the seed treats robots.txt in its settings, and try again.',
    action: 'retry',
  },
  ruledOut: {
    verbs: ['is out of scope by a rule', 'are out of scope by a rule'],
    remedy: 'A rule or size limit of the seed left it out. It can be fetched this once all the same.',
    action: 'fetchAnyway',
  },
  overLimit: {
    verbs: ['was cut short by the seed’s limit', 'were cut short by the seed’s limit'],
    remedy: 'Go on with a higher limit, for this capture only.',
    action: 'double',
  },
  private: {
    verbs: ['is out of scope on a private network', 'are out of scope on a private network'],
    remedy: 'Only a seed of your own on that network may reach it. For an import, add its seed and try again.',
    action: 'retry',
  },
  unimported: {
    verbs: ['has its content in another file', 'have their content in another file'],
    remedy: 'The import only points to an earlier WARC for these. Import that file too.',
  },
  trap: {
    verbs: ['is out of scope in a trap', 'are out of scope in a trap'],
    remedy: 'Nothing is fetched from a trap.',
  },
} satisfies Record<Cause, Advice> & Record<string, Advice>;

const ASIDES = {
  control: {
    severity: 'gap',
    verbs: ['that a control asks for is not stored', 'that controls ask for are not stored'],
    remedy: 'A button, field or link fails in replay. Patch fetches what it asks for.',
    action: 'patch',
  },
  sent: {
    severity: 'note',
    verbs: ['to which a control sends data is not stored', 'to which controls send data are not stored'],
    remedy: 'A capture sends no data when it tries a control. If the answer matters, capture it with Record by hand.',
  },
  unseen: {
    severity: 'note',
    verbs: ['that no reader misses is not stored', 'that no reader misses are not stored'],
    remedy: 'These are only fetched ahead for other pages, or belong to a log-in page.',
  },
} satisfies Record<string, Advice>;

function adviceFor({ state, cause, reason }: Gap): keyof typeof ADVICE {
  if (reason.code === 'originalNotImported') return 'unimported';
  if (state === 'robots' || state === 'overLimit' || state === 'private' || state === 'trap') return state;
  return state === 'excluded' || state === 'leftOut' ? 'ruledOut' : cause;
}

/** Returns the gap's site, or an empty text for the seed's own. A refusal counts by host, not by domain. */
function siteOf(gap: Gap): string {
  const nameOf = (url: string) => (gap.cause === 'blocked' ? null : getDomain(url)) ?? new URL(url).host;
  return adviceFor(gap) === 'unimported' || nameOf(gap.url) === nameOf(gap.seed) ? '' : nameOf(gap.url);
}

/** Names a gap that no page shows as it is loaded and read, unless the capture itself tried in vain to fetch it. */
function asideOf({ use, isPost, cause }: Gap): keyof typeof ASIDES | undefined {
  if (use !== 'control') return use;
  if (isPost) return 'sent';
  return cause === 'neverAsked' ? use : undefined;
}

function groupOf(gap: Gap): string {
  return asideOf(gap) ?? `${adviceFor(gap)} ${gap.role === 'page' ? 'page' : 'file'} ${siteOf(gap)}`;
}

function isPossible(assessed: AssessedCrawl, { cause }: Gap, action: Action): boolean {
  if (action === 'double') return assessed.isExtendable;
  // Replay takes the response nearest in time, so an old page would still get the old error.
  return assessed.canBePatched && (assessed.isExtendable || cause !== 'broken');
}

function findingOf(assessed: AssessedCrawl, gaps: [Gap, ...Gap[]]): FullFinding {
  const [first] = gaps;
  const aside = asideOf(first);
  const { verbs, remedy, action, severity }: Advice = aside ? ASIDES[aside] : ADVICE[adviceFor(first)];
  const site = aside ? '' : siteOf(first);
  const pages = grouped(
    gaps.flatMap(({ url, pages: lacking }) => Array.from(lacking, (page) => ({ page: page.url, url }))),
    ({ page }) => page,
  );
  const items = gaps
    .sort((one, other) => other.pages.size - one.pages.size)
    .map(({ url, reason, via, pages: [page] }) => ({ url, detail: describeReason(reason), page: page?.url ?? via }));
  const noun = aside === 'sent' ? 'service' : first.role === 'page' ? 'page' : 'file';
  const what = counted(gaps.length, noun, ...verbs);
  const canAct = action !== undefined && isPossible(assessed, first, action);
  return newFinding(groupOf(first), {
    seed: first.seed,
    kind: 'missing',
    cause: first.cause,
    severity: severity ?? (action === 'patch' && first.cause !== 'broken' ? 'fault' : 'gap'),
    title: site ? `${site}: ${what}` : what,
    remedy: canAct || !action ? remedy : 'This capture cannot be mended in that. A new, full capture may do better.',
    actions: canAct ? [action] : [],
    ...listing(items),
    pageCount: pages.size,
    pages: Array.from(pages, ([url, lacked]) => {
      const detail = `Lacks ${lacked.length === 1 ? lacked[0].url : formatCount(lacked.length, 'file')}`;
      return { url, detail, page: url };
    }),
    gaps,
  });
}

export function gapFindings(assessed: AssessedCrawl, gaps: Gap[]): FullFinding[] {
  return Array.from(grouped(gaps, (gap) => `${gap.seed} ${groupOf(gap)}`).values(), (group) =>
    findingOf(assessed, group),
  );
}
