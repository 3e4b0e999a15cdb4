// Walks a repository's list of records, page by page.
import { hash } from 'node:crypto';
import { Problem } from '../../../shared/problem.ts';
import { isoSeconds } from '../../../shared/url/timestamp.ts';
import { type Connection, InvalidResponse } from './connection.ts';
import type { RepositoryInfo } from './repository-info.ts';
import { type OaiRecord, type OaiResponse, recordsOf } from './oai-response.ts';

const MAX_RESTARTS = 2;
/** Limits the run of pages that are empty or repeated, yet come with ever new tokens. */
const MAX_REPEATED_PAGES = 100;

export interface ListQuery extends RepositoryInfo {
  host: string;
  set: string;
  from: number | null;
  /** An earlier run stopped at this resumption token. */
  token: string;
}

export interface Page extends OaiResponse {
  records: OaiRecord[];
  /** The flag is set if the list begins, or begins again, with this page. */
  isFirst: boolean;
}

async function firstPage(connection: Connection, query: ListQuery): Promise<OaiResponse> {
  const { metadataPrefix, set, from, hasSeconds } = query;
  const since = from === null ? undefined : isoSeconds(from).slice(0, hasSeconds ? undefined : 10);
  const response = await connection.request({ verb: 'ListRecords', metadataPrefix, set, from: since });
  // Every repository must accept days, whatever granularity Identify has stated.
  const refusesTime = since && hasSeconds && response.error?.code === 'badArgument';
  return refusesTime ? firstPage(connection, { ...query, hasSeconds: false }) : response;
}

/** Returns undefined if the token has expired, which repositories report in many ways. */
async function nextPage(
  connection: Connection,
  resumptionToken: string,
  isOld: boolean,
): Promise<OaiResponse | undefined> {
  try {
    const response = await connection.request({ verb: 'ListRecords', resumptionToken });
    const isPastTheEnd = response.error?.code === 'noRecordsMatch' && !isOld;
    return response.error && !isPastTheEnd ? undefined : response;
  } catch (error) {
    if (isOld && error instanceof InvalidResponse) return undefined;
    throw error;
  }
}

function listingProblem({ host, set }: ListQuery, { code, message }: NonNullable<OaiResponse['error']>): Problem {
  if (code === 'noSetHierarchy') return new Problem(`${host} has no sets. Harvest it without one.`);
  const remedy = set ? 'Check the address and the name of the set.' : 'Check the address.';
  return new Problem(`${host} refuses to list its records (${[code, message].filter(Boolean).join(': ')}). ${remedy}`);
}

/** Yields the list's pages. OAI-PMH promises no order, so an expired token restarts the whole list. */
export async function* pagesOf(connection: Connection, query: ListQuery): AsyncGenerator<Page> {
  const passed = new Set<string>();
  let { token } = query;
  for (let restarts = 0, repeats = 0, isOld = true; ; isOld = false) {
    const next = token ? await nextPage(connection, token, isOld) : undefined;
    if (token && !next && !isOld && ++restarts > MAX_RESTARTS) {
      throw new Problem(`${query.host} loses its place in the list again and again. Harvest it set by set, or later.`);
    }
    const response = next ?? (await firstPage(connection, query));
    if (response.error && response.error.code !== 'noRecordsMatch') throw listingProblem(query, response.error);
    if (!next) passed.clear();

    const records = recordsOf(response);
    const signature = hash('sha256', records.map(({ identifier }) => identifier).join(' '));
    repeats = passed.has(signature) ? repeats + 1 : 0;
    if (response.token && (passed.has(signature + response.token) || repeats > MAX_REPEATED_PAGES)) {
      throw new Problem(`${query.host} sends the same page again and again. Tell the people who run it.`);
    }
    passed.add(signature).add(signature + response.token);
    yield { ...response, records, isFirst: !next };
    token = response.token;
    if (!token) return;
  }
}
