import type { Capture } from '../../archive/capture.ts';
import { CrawlFolder } from '../../crawl/folder/crawl-folder.ts';
import { echoesIn, SessionSecrets } from '../../crawl/folder/echoes.ts';
import { type Task, withProgress } from '../../task.ts';
import type { Selection } from './selection.ts';

const NAMED = 20;

/** Returns the addresses that would leave with a secret of the user's sign-in in them. */
export async function echoingPages(selection: Selection, task: Task): Promise<string[]> {
  const { archive, access, profile } = selection;
  // What was captured signed in leaves only when it is included by name.
  if (!selection.includesAny) return [];
  const urls = new Set<string>();
  for (const { id, settings } of CrawlFolder.all(archive)) {
    const noted = echoesIn(archive, id);
    // A crawl that was not searched as it ran is searched now, for the sign-ins that this computer still holds.
    const secrets = new SessionSecrets();
    const signIns = settings.seeds.flatMap(
      (seed) => (!noted && seed.settings.signIn && profile?.secrets.get(seed.url)) || [],
    );
    for (const signIn of signIns) secrets.addSignIn(signIn);
    if (!noted?.size && signIns.length === 0) continue;
    const isEcho = async (capture: Capture) => noted?.has(capture.recordId) ?? secrets.areInCapture(archive, capture);
    for await (const capture of withProgress(archive.captures.ofCrawl(id), task))
      if (capture.restricted && access.allowsCapture(capture) && (await isEcho(capture))) urls.add(capture.url);
  }
  return [...urls];
}

/** Returns undefined if there are no such addresses. */
export function describeEchoes(urls: string[]): string | undefined {
  if (urls.length === 0) return undefined;
  const more = urls.length > NAMED ? ` and ${urls.length - NAMED} more` : '';
  const named = `${urls.slice(0, NAMED).join(', ')}${more}`;
  return `A cookie or password of your sign-in is in ${named}. Whoever gets the export may be able to sign in as you: sign out of that site first, or leave these out.`;
}
