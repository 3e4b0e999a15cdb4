// Walks a repository's list of records, page by page.
import { hash } from 'node:crypto';
import { Problem } from '../../../shared/problem.ts';
import { isoSeconds } from '../../../shared/url/timestamp.ts';
import { type Connection, Unanswered } from './connection.ts';
import type { RepositoryInfo } from './repository-info.ts';
import { type OaiRecord, type Reply, recordsOf } from './reply.ts';

const MAX_RESTARTS = 2;
/** Pages in a row that are empty, or that came before, under ever new tokens. */
const MAX_BARREN_PAGES = 100;

export interface Wanted extends RepositoryInfo {
  host: string;
  set: string;
  from: number | null;
  /** Where an earlier run left off. */
  token: string;
}

export interface Page extends Reply {
  records: OaiRecord[];
  /** The list begins here, perhaps anew. */
  isFirst: boolean;
}

async function firstPage(connection: Connection, wanted: Wanted): Promise<Reply> {
  const { metadataPrefix, set, from, hasSeconds } = wanted;
  const since = from === null ? undefined : isoSeconds(from).slice(0, hasSeconds ? undefined : 10);
  const reply = await connection.ask({ verb: 'ListRecords', metadataPrefix, set, from: since });
  // Days must always work, whatever Identify has promised.
  const refusesTime = since && hasSeconds && reply.error?.code === 'badArgument';
  return refusesTime ? firstPage(connection, { ...wanted, hasSeconds: false }) : reply;
}

/** Nothing if the token has expired. Repositories say that in many ways. */
async function nextPage(connection: Connection, resumptionToken: string, isOld: boolean): Promise<Reply | undefined> {
  try {
    const reply = await connection.ask({ verb: 'ListRecords', resumptionToken });
    const isPastTheEnd = reply.error?.code === 'noRecordsMatch' && !isOld;
    return reply.error && !isPastTheEnd ? undefined : reply;
  } catch (error) {
    if (isOld && error instanceof Unanswered) return undefined;
    throw error;
  }
}

function refusal({ host, set }: Wanted, { code, message }: NonNullable<Reply['error']>): Problem {
  if (code === 'noSetHierarchy') return new Problem(`${host} has no sets. Harvest it without one.`);
  const remedy = set ? 'Check the address and the name of the set.' : 'Check the address.';
  return new Problem(`${host} refuses to list its records (${[code, message].filter(Boolean).join(': ')}). ${remedy}`);
}

/** No order is promised, so an expired token means asking for the whole list again. */
export async function* pagesOf(connection: Connection, wanted: Wanted): AsyncGenerator<Page> {
  const passed = new Set<string>();
  let { token } = wanted;
  for (let restarts = 0, barren = 0, isOld = true; ; isOld = false) {
    const next = token ? await nextPage(connection, token, isOld) : undefined;
    if (token && !next && !isOld && ++restarts > MAX_RESTARTS) {
      throw new Problem(`${wanted.host} loses its place in the list again and again. Harvest it set by set, or later.`);
    }
    const reply = next ?? (await firstPage(connection, wanted));
    if (reply.error && reply.error.code !== 'noRecordsMatch') throw refusal(wanted, reply.error);
    if (!next) passed.clear();

    const records = recordsOf(reply);
    const signature = hash('sha256', records.map(({ identifier }) => identifier).join(' '));
    barren = passed.has(signature) ? barren + 1 : 0;
    if (reply.token && (passed.has(signature + reply.token) || barren > MAX_BARREN_PAGES)) {
      throw new Problem(`${wanted.host} sends the same page again and again. Tell the people who run it.`);
    }
    passed.add(signature).add(signature + reply.token);
    yield { ...reply, records, isFirst: !next };
    token = reply.token;
    if (!token) return;
  }
}
