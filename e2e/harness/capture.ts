// Runs the real engine, with real Chromium, in the test's own process.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Archive } from '../../electron/archive/archive.ts';
import { installedBrowser } from '../../electron/capture/browser/installed-browser.ts';
import { systemNetwork } from '../../electron/capture/network/network.ts';
import { Workspace } from '../../electron/engine/workspace.ts';
import { Profile } from '../../electron/profile/profile.ts';
import { seedSettings } from '../../shared/api/settings.ts';
import { scratch } from './scratch.ts';

/** Resolves the given names and no others, so no test can ask a real name server. */
export function testNetwork({ names = {}, ...changes } = {}) {
  const resolve = async (name) => {
    if (!names[name]) throw Object.assign(new Error('not found'), { code: 'ENOTFOUND' });
    return [typeof names[name] === 'function' ? names[name]() : names[name]];
  };
  return { ...systemNetwork, resolve, retryMs: 20, ...changes };
}

/** A WARC reader that shares no code with the engine. */
export function readRecords(folder) {
  const records = [];
  for (const name of readdirSync(join(folder, 'warcs')).sort()) {
    const stored = readFileSync(join(folder, 'warcs', name));
    const bytes = name.endsWith('.gz') ? gunzipSync(stored) : stored;
    for (let at = 0; at < bytes.length; ) {
      const start = bytes.indexOf('\r\n\r\n', at) + 4;
      const [version, ...lines] = bytes.toString('utf8', at, start - 4).split('\r\n');
      const fields = Object.fromEntries(lines.map((line) => line.match(/^(.*?): (.*)$/).slice(1)));
      const block = bytes.subarray(start, start + Number(fields['Content-Length']));
      const split = fields['Content-Type']?.startsWith('application/http') ? block.indexOf('\r\n\r\n') + 4 : 0;
      const head = block.toString('latin1', 0, split);
      records.push({
        file: name,
        version,
        fields,
        type: fields['WARC-Type'],
        url: fields['WARC-Target-URI'],
        block,
        head,
        body: block.subarray(split),
      });
      at = start + block.length + 4;
    }
  }
  return records;
}

export function newProfile() {
  return new Profile(undefined, scratch());
}

export async function capture(
  urls,
  {
    network = {},
    browser = installedBrowser,
    folder = scratch(),
    resume,
    kind = 'full',
    profile = newProfile(),
    meanwhile = async (_crawl) => {},
    ...settings
  } = {},
) {
  const workspace = await Workspace.open(await Archive.create(folder), profile);
  const seeds = [urls]
    .flat()
    .map((seed) => (typeof seed === 'string' ? { url: seed } : seed))
    .map(({ url, ...own }) => ({
      url,
      settings: seedSettings.parse({ delayMs: 0, depth: null, ...settings, ...own }),
    }));
  const tools = { browser, network: testNetwork(network) };
  const crawl = resume ? workspace.resume(resume, tools) : workspace.start(seeds, tools, kind);
  await meanwhile(crawl);
  const summary = await crawl.done;
  const { pages } = workspace.archive.pages.list({ filter: '', order: 'url', offset: 0, limit: 10_000 });
  await workspace.close();

  const records = readRecords(folder);
  const responses = records.filter(({ type }) => type === 'response');
  const whole = responses.filter(
    ({ head, fields }) => / 2\d\d /.test(head.split('\r\n')[0]) && !fields['WARC-Truncated'],
  );
  return {
    folder,
    summary,
    seed: summary.seeds[0],
    pages,
    records,
    responses,
    /** The path and query of everything that is stored whole with a 2xx status. */
    stored: whole.map(({ url }) => url.replace(/^\w+:\/\/[^/]+/, '')),
    log: readFileSync(join(folder, 'crawls', summary.id, 'crawl.log'), 'utf8')
      .trimEnd()
      .split('\n')
      .map((line) => line.split(/ +/)),
  };
}
