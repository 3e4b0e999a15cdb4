// Reads what a repository says of itself. Many fail at one verb or another, and can still be harvested.
import type { RepositorySet } from '../../../shared/api/harvests.ts';
import { oneLine } from '../../../shared/text.ts';
import { goddardCore } from '../formats/goddard-core.ts';
import { type Connection, InvalidResponse } from './connection.ts';
import { childOf, childrenOf, textOf, type XmlNode } from './xml-tree.ts';

const MAX_SET_PAGES = 100;

export interface RepositoryInfo {
  name: string;
  date: number | undefined;
  /** The flag is set if the repository accepts times, and not only days. */
  hasSeconds: boolean;
  metadataPrefix: string;
}

const valueOf = (node: XmlNode | undefined, name: string) => oneLine(textOf(childOf(node, name))).slice(0, 500);

function ignoreInvalidResponse(error: unknown): undefined {
  if (error instanceof InvalidResponse) return undefined;
  throw error;
}

export async function identifyRepository(connection: Connection): Promise<RepositoryInfo> {
  const identity = await connection.request({ verb: 'Identify' }).catch(ignoreInvalidResponse);
  const formats = identity && (await connection.request({ verb: 'ListMetadataFormats' }).catch(ignoreInvalidResponse));
  // Another Stillweb gives its elements as they are. Simple Dublin Core would merge them.
  const richest = childrenOf(formats?.result, 'metadataformat').find(
    (format) => valueOf(format, 'metadatanamespace') === goddardCore.namespace,
  );
  return {
    name: valueOf(identity?.result, 'repositoryname'),
    date: identity?.date,
    hasSeconds: valueOf(identity?.result, 'granularity').includes('hh:mm:ss'),
    metadataPrefix: valueOf(richest, 'metadataprefix') || 'oai_dc',
  };
}

export async function listSets(connection: Connection): Promise<RepositorySet[]> {
  const sets = new Map<string, string>();
  for (let page = 0, resumptionToken = ''; page < MAX_SET_PAGES; page++) {
    const { result, token } = await connection.request({ verb: 'ListSets', resumptionToken });
    const before = sets.size;
    for (const set of childrenOf(result, 'set')) sets.set(valueOf(set, 'setspec'), valueOf(set, 'setname'));
    resumptionToken = token;
    if (!token || sets.size === before) break;
  }
  return Array.from(sets, ([spec, name]) => ({ spec, name: name || spec })).filter(({ spec }) => spec);
}
