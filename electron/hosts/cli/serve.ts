import { Problem } from '../../../shared/problem.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { startSharedServer } from '../../exchange/serving/server.ts';
import type { Engine } from '../../engine/engine.ts';
import { printWarnings, reading, updateCatalog } from './host.ts';
import { printLine, warn } from './terminal/output.ts';
import type { Options } from './definitions/program.ts';
import { stopRequested } from './terminal/signals.ts';

export interface ServeOptions extends Options {
  port: number;
  network?: boolean;
  publicUrl?: string;
  replayUrl?: string;
  proxyPort?: number;
  proxyDate?: string;
}

const WITHOUT_REPLAY =
  'Visitors get pages as stored, without scripts. For full replay give --public-url and --replay-url.';
const LOCK_AGAIN_MS = 3000;
const PATIENCE_MS = 20_000;

/** Returns a function that warns whenever access has newly become impossible to decide. */
function problemWarner({ access }: Catalog): () => void {
  let warned: string | undefined;
  return () => {
    const message = access.problem?.message;
    if (message && message !== warned) warn(message);
    warned = message;
  };
}

/** Trying a lock that a writer holds takes a while, so that is not done for every request. */
function refresher(catalog: Catalog): () => Promise<void> {
  let refusedAt = 0;
  return async () => {
    catalog.archive.journal.refresh();
    if (Date.now() - refusedAt < LOCK_AGAIN_MS) return;
    await catalog.refresh();
    if (catalog.isBehind) refusedAt = Date.now();
  };
}

export function serve(options: ServeOptions): Promise<void> {
  const { archive: folder, json, port, network = false, publicUrl = '', replayUrl, proxyPort, proxyDate } = options;
  if (proxyDate && proxyPort === undefined) throw new Problem('--proxy-date is for the proxy. Give --proxy-port too.');
  const slow = setTimeout(warn, PATIENCE_MS, 'Cataloging the archive first. Serving begins when that is done.').unref();
  const run = async (engine: Engine) => {
    let catalog = await updateCatalog(engine);
    clearTimeout(slow);
    let warnOfProblem = problemWarner(catalog);
    let refresh = refresher(catalog);
    const reopen = async () => {
      await engine.reopen();
      catalog = await updateCatalog(engine);
      [warnOfProblem, refresh] = [problemWarner(catalog), refresher(catalog)];
      return catalog;
    };
    const source = {
      catalog,
      profile: engine.host.profile,
      browser: engine.tools.browser,
      refresh: () => refresh().then(warnOfProblem),
      reopen,
    };
    const server = await startSharedServer(source, {
      port,
      toNetwork: network,
      publicUrl,
      replayUrl,
      proxyPort,
      proxyDate,
    });
    const addresses = server.addresses.map((address) => `${address}/`).join(' and ');
    warn(`Serving ${catalog.archive.name} at ${addresses} until you press Ctrl+C.`);
    if ((publicUrl || network) && !replayUrl) warn(WITHOUT_REPLAY);
    if (server.proxy) warn(`The proxy is at ${server.proxy}. ${server.addresses[0]}/proxy tells how to use it.`);
    printWarnings(engine);
    warnOfProblem();
    if (json) await printLine(JSON.stringify({ addresses: server.addresses, proxy: server.proxy }));
    await stopRequested();
    server.close();
  };
  return reading(folder, run, { printsWarnings: false, onStop: (engine) => engine.stopWork() });
}
