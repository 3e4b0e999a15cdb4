// Opens an archive to check and repair its latest capture.
import { Archive } from '../../electron/archive/archive.ts';
import { installedBrowser } from '../../electron/capture/browser/installed-browser.ts';
import { Workspace } from '../../electron/engine/workspace.ts';
import { listAssessable } from '../../electron/quality/findings/assessed-crawl.ts';
import { Repairs } from '../../electron/quality/repair/repairs.ts';
import { UNWATCHED } from '../../electron/task.ts';
import { newProfile, testNetwork } from './capture.ts';

export async function withRepairs(folder, work) {
  const workspace = await Workspace.open(await Archive.write(folder), newProfile());
  const tools = { browser: installedBrowser, network: testNetwork() };
  const start = (record) => workspace.run(record, tools);
  const [{ id }] = listAssessable(workspace.archive);
  const repairs = new Repairs(id, { workspace, ...tools, start, task: UNWATCHED });
  const titles = async () => (await repairs.findings()).all.map(({ title }) => title);
  await work({ repairs, titles, workspace }).finally(() => workspace.close());
}
