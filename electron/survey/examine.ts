// Fetches one seed's page and derives the cells of its row.
import type { Seed, SeedRow } from '../../shared/api/seeds.ts';
import type { Finding } from '../../shared/api/survey.ts';
import { messageOf } from '../../shared/problem.ts';
import { withoutFragment } from '../../shared/url/address.ts';
import { mimeOf } from '../warc/http-head.ts';
import { faultOf, isHtml, type Page } from './page.ts';
import { Blocked, type PageFetcher } from './page-fetcher.ts';
import { signsOf } from './signs.ts';

const FILE_KINDS: [RegExp, string][] = [
  [/pdf/, 'PDF'],
  [/^image\//, 'Image'],
  [/^audio\//, 'Audio'],
  [/^video\//, 'Video'],
  [/rss|atom/, 'Feed'],
  [/excel|spreadsheet|csv/, 'Spreadsheet'],
  [/msword|powerpoint|officedocument|opendocument|rtf|text\/plain/, 'Document'],
];

export interface Examination extends Pick<Finding, 'outcome' | 'finding'> {
  columns: SeedRow['columns'];
}

/** Counts the segments of the path, without a folder's index file. */
function levelOf(url: string): number {
  const path = new URL(url).pathname.replace(/\/(?:index|default|home)\.\w+$/i, '');
  return path.split('/').filter(Boolean).length;
}

function columnsOf(page: Page, level: number): SeedRow['columns'] {
  const { year, hasMetaTags, problems } = signsOf(page);
  if (!isHtml(page.head.fields)) {
    const mime = mimeOf(page.head.fields.get('content-type')) ?? '';
    return { yearModified: year, linkType: FILE_KINDS.find(([pattern]) => pattern.test(mime))?.[1] ?? 'File' };
  }
  return {
    title: page.title,
    linkType: level === 0 ? 'Home page' : 'Web page',
    yearModified: year,
    hasMetaTags: hasMetaTags ? 'Yes' : 'No',
    problems: problems.join(', '),
  };
}

export async function examine(fetcher: PageFetcher, { url, settings }: Seed): Promise<Examination> {
  const level = levelOf(url);
  const known = { level: String(level) };
  let page: Page;
  try {
    page = await fetcher.open(url, await fetcher.policyFor(url, settings));
  } catch (error) {
    fetcher.signal.throwIfAborted();
    return { outcome: error instanceof Blocked ? 'blocked' : 'failed', finding: messageOf(error), columns: known };
  }
  const hasMoved = page.url !== withoutFragment(url);
  const fault = faultOf(page);
  if (fault) {
    const finding = hasMoved ? `${fault} after a redirect to ${page.url}` : fault;
    return { outcome: 'failed', finding, columns: page.status === 401 ? { ...known, problems: 'Log-in' } : known };
  }
  const columns = { ...known, ...columnsOf(page, level) };
  if (hasMoved) return { outcome: 'redirected', finding: `Redirected to ${page.url}`, columns };
  return { outcome: 'reachable', finding: 'Reachable', columns };
}

/** Only empty cells are filled, since any other may hold what a person typed. */
export function withExamination(row: SeedRow, { outcome, finding, columns }: Examination): SeedRow {
  const filled = [...Object.entries(columns), ...Object.entries(row.columns)].filter(([, value]) => value?.trim());
  const isReachable = outcome === 'reachable' || outcome === 'redirected';
  return { ...row, columns: Object.fromEntries(filled), survey: { at: Date.now(), isReachable, finding } };
}
