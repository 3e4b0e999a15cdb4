// Views ask the engine through `useEngine`. The tables here say which of the engine's events make an answer stale.
import type { Arguments } from '../../shared/api/client.ts';
import type { Input, MethodName, Output } from '../../shared/api/contract.ts';
import { forgetAll, type Loaded, type QueryOptions, reload, useLoaded } from '../ui/queries.ts';
import { api } from './api.ts';
import { useApp } from './store.ts';

const OF_RECORDS = ['catalog.list', 'catalog.records', 'search', 'eprints', 'sites.details'];

/** A method that runs a job each time must not be listed, since the job's end would have it called again. */
const OF_THE_ARCHIVE = [
  ...OF_RECORDS,
  'accessAddress',
  'backups.list',
  'collections',
  'compare.captures',
  'compare.timeline',
  'crawls.missed',
  'crawls.urls',
  'exact.snapshots',
  'exportLog',
  'exports.options',
  'fixity.history',
  'harvests.list',
  'institution.get',
  'overview.get',
  'overview.period',
  'pages.list',
  'quality.assess',
  'quality.document',
  'quality.items',
  'quality.proofs',
  'quality.viewerFault',
  'seeds',
  'sheet.preset',
  'sites',
  'takedowns.covers',
  'takedowns.list',
  'trash.list',
];

const OF_A_RUNNING_CRAWL = ['pages.list', 'crawls.urls', 'sites.details'];
/** Lists move on this often during a crawl, so that a picture has time to arrive. */
const CRAWL_RELOAD_MS = 1000;

let crawlReloadedAt = 0;

useApp.subscribe(({ archive }, before) => {
  if (archive?.path !== before.archive?.path) forgetAll();
});
api.on('archive.changed', () => reload(...OF_THE_ARCHIVE));
api.on('catalog.changed', reloadRecords);
api.on('crawls.progress', () => {
  if (Date.now() - crawlReloadedAt < CRAWL_RELOAD_MS) return;
  crawlReloadedAt = Date.now();
  reload(...OF_A_RUNNING_CRAWL);
});

export function reloadRecords(): void {
  reload(...OF_RECORDS);
}

type HookArguments<Name extends MethodName> =
  undefined extends Input<Name>
    ? [input?: Input<Name>, options?: QueryOptions<Output<Name>>]
    : [input: Input<Name>, options?: QueryOptions<Output<Name>>];

export function useEngine<Name extends MethodName>(
  name: Name,
  ...[input, options]: HookArguments<Name>
): Loaded<Input<Name>, Output<Name>> {
  const load = (given: Input<Name>) => api.call(name, ...([given] as Arguments<Name>));
  return useLoaded(name, input as Input<Name>, load, options);
}
