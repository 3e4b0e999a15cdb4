// Walks a repository's list of records, page by page.
import { hash } from 'node:crypto';
import { Problem } from '../../../shared/problem.ts';
import { isoSeconds } from '../../../shared/url/timestamp.ts';
import { type Connection, InvalidResponse } from './connection.ts';
import type { RepositoryInfo } from './repository-info.ts';
import { type OaiRecord, type OaiResponse, recordsOf } from './reply.ts';

const MAX_RESTARTS = 2;
/** Pages in a row that are empty, or that came before, under ever new tokens. */
const MAX_REPEATED_PAGES = 100;

export interface ListQuery extends RepositoryInfo {
  host: string;
  set: string;
  from: number | null;
  /** Where an earlier run left off. */
  token: string;
}

export interface Page extends OaiResponse {
  records: OaiRecord[];
  /** The list begins here, perhaps anew. */
  isFirst: boolean;
}

async function firstPage(connection: Connection, query: ListQuery): Promise<OaiResponse> {
  const { metadataPrefix, set, from, hasSeconds } = query;
  const since = from === null ? undefined : isoSeconds(from).slice(0, hasSeconds ? undefined : 10);
  const reply = await connection.request({ verb: 'ListRecords', metadataPrefix, set, from: since });
  // Days must always work, whatever Identify has promised.
  const refusesTime = since && hasSeconds && reply.error?.code === 'badArgument';
  return refusesTime ? firstPage(connection, { ...query, hasSeconds: false }) : reply;
}

/** Nothing if the token has expired. Repositories say that in many ways. */
async function nextPage(
  connection: Connection,
  resumptionToken: string,
  isOld: boolean,
): Promise<OaiResponse | undefined> {
  try {
    const reply = await connection.request({ verb: 'ListRecords', resumptionToken });
    const isPastTheEnd = reply.error?.code === 'noRecordsMatch' && !isOld;
    return reply.error && !isPastTheEnd ? undefined : reply;
  } catch (error) {
    if (isOld && error instanceof InvalidResponse) return undefined;
    throw error;
  }
}

function refusal({ host, set }: ListQuery, { code, message }: NonNullable<OaiResponse['error']>): Problem {
  if (code === 'noSetHierarchy') return new Problem(`${host} has no sets. Harvest it without one.`);
  const remedy = set ? 'Check the address and the name of the set.' : 'Check the address.';
  return new Problem(`${host} refuses to list its records (${[code, message].filter(Boolean).join(': ')}). ${remedy}`);
}

/** No order is promised, so an expired token means asking for the whole list again. */
export async function* pagesOf(connection: Connection, query: ListQuery): AsyncGenerator<Page> {
  const passed = new Set<string>();
  let { token } = query;
  for (let restarts = 0, repeats = 0, isOld = true; ; isOld = false) {
    const next = token ? await nextPage(connection, token, isOld) : undefined;
    if (token && !next && !isOld && ++restarts > MAX_RESTARTS) {
      throw new Problem(`${query.host} loses its place in the list again and again. Harvest it set by set, or later.`);
    }
    const reply = next ?? (await firstPage(connection, query));
    if (reply.error && reply.error.code !== 'noRecordsMatch') throw refusal(query, reply.error);
    if (!next) passed.clear();

    const records = recordsOf(reply);
    const signature = hash('sha256', records.map(({ identifier }) => identifier).join(' '));
    repeats = passed.has(signature) ? repeats + 1 : 0;
    if (reply.token && (passed.has(signature + reply.token) || repeats > MAX_REPEATED_PAGES)) {
      throw new Problem(`${query.host} sends the same page again and again. Tell the people who run it.`);
    }
    passed.add(signature).add(signature + reply.token);
    yield { ...reply, records, isFirst: !next };
    token = reply.token;
    if (!token) return;
  }
}
