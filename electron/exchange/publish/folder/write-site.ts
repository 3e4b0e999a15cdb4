// Writes a folder that any static web server can serve, or brings an earlier one up to date.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { messageOf } from '../../../../shared/problem.ts';
import { formatCount } from '../../../../shared/quantities.ts';
import { isRendering } from '../../../archive/capture.ts';
import { slowHeapGrowth } from '../../../heap.ts';
import { installedFile } from '../../../installation.ts';
import { FRAME_PAGE } from '../../../replay/answers.ts';
import { stepOf, type Task, withProgress } from '../../../task.ts';
import type { Selection } from '../../export/selection.ts';
import { element } from '../../formats/xml.ts';
import { ASSETS } from '../assets.ts';
import { CaptureHistory } from '../capture-history.ts';
import { collectionPage, collectionPath, homePage, sitePage, sitePath } from '../pages/browse.ts';
import { layout, redirectPage } from '../pages/layout.ts';
import { searchBody } from '../pages/results.ts';
import { keeperOf, viewerPage } from '../pages/viewer.ts';
import { collectionIdOf, type Publication, type PublicSite, siteIdOf } from '../publication.ts';
import { MANIFEST, type Manifest, staticLinks } from '../site-format.ts';
import { SitePictures } from '../site-pictures.ts';
import { Packs } from './packs.ts';
import { RecordPages } from './record-pages.ts';
import { RecordWriter } from './record-writer.ts';
import { ReplayIndex } from './replay-index.ts';
import { Segments } from './segments.ts';
import { SiteFolder } from './site-folder.ts';

const built = (...path: string[]) => readFileSync(installedFile('dist', ...path), 'utf8');

function writePrograms(folder: SiteFolder, publication: Publication): void {
  for (const [name, path] of Object.entries(ASSETS)) folder.put(`assets/${name}`, readFileSync(path));
  folder.put('assets/search.js', built('site', 'search.js'));
  // Many hosts send scripts uncompressed, and this one is large.
  folder.put('assets/search.bin', gzipSync(built('site', 'search-page.js')));
  folder.put('replay/frame.html', FRAME_PAGE);
  folder.put('replay/frame.js', built('replay-frame.js'));
  folder.put('replay/sw.js', `${built('site', 'archive.js')};\n${built('replay-worker.js')}`);
  folder.put('replay.html', viewerPage(publication, { root: '', replay: 'replay' }));
  // GitHub Pages would otherwise take the folder for the source of a blog.
  folder.put('.nojekyll', '');
  const body = [searchBody(staticLinks('')), element('noscript', {}, 'Searching needs JavaScript.')];
  const head = element('script', { src: 'assets/search.js', defer: '' });
  const policy = ["script-src 'self' blob:", "connect-src 'self'"];
  folder.put('search.html', layout(keeperOf(publication), '', { title: 'Search', policy, head, body }));
}

/** Returns the path of each site's picture. A picture that cannot be made is no reason not to publish. */
async function writeThumbnails(folder: SiteFolder, publication: Publication, selection: Selection, task: Task) {
  const pictures = new SitePictures(selection.browser);
  const paths = new Map<PublicSite, string>();
  const failures: string[] = [];
  const write = async (site: PublicSite) => {
    const picture = pictures.of(publication, site);
    if (!picture) return;
    const path = `thumbnails/${picture.name}.jpg`;
    const jpeg = folder.keep(path)
      ? undefined
      : await picture.make().catch((error: unknown) => void failures.push(messageOf(error)));
    if (jpeg) folder.put(path, jpeg, { isDurable: true });
    if (folder.keep(path)) paths.set(site, path);
  };
  try {
    for (let at = 0; at < publication.sites.length; at += 2) {
      task.signal.throwIfAborted();
      task.report(at, publication.sites.length);
      await Promise.all(publication.sites.slice(at, at + 2).map(write));
    }
  } finally {
    await pictures.close();
  }
  if (failures[0])
    selection.notes.push(`No picture could be made of ${formatCount(failures.length, 'site')}. ${failures[0]}`);
  return paths;
}

function writeBrowsing(
  folder: SiteFolder,
  publication: Publication,
  thumbnails: Map<PublicSite, string>,
  hasOthers: boolean,
) {
  const { sites, collections } = publication;
  const [keeper, history] = [keeperOf(publication), new CaptureHistory(publication)];
  const links = (root: string) => ({ ...staticLinks(root), thumbnail: (site: PublicSite) => thumbnails.get(site) });
  const pages = new Map<string, string>();
  // A former name may since have been given to another, whose own page then replaces the redirect.
  for (const { id, formerNames } of collections)
    for (const name of formerNames) pages.set(collectionPath(collectionIdOf(name)), redirectPage(`${id}.html`));
  for (const { id, addresses } of sites)
    for (const address of addresses) pages.set(sitePath(siteIdOf(address)), redirectPage(`${id}.html`));
  for (const one of collections) pages.set(collectionPath(one.id), collectionPage(keeper, links('../'), one));
  for (const site of sites) pages.set(sitePath(site.id), sitePage(keeper, links('../'), site, history.of(site)));
  pages.set('index.html', homePage(keeper, links(''), { collections, sites, hasOthers }));
  for (const [path, page] of pages) folder.put(path, page);
}

export async function writeSite(selection: Selection, path: string, task: Task): Promise<void> {
  const { archive, catalog, access, written, notes } = selection;
  slowHeapGrowth();
  const folder = new SiteFolder(path, archive);
  const packs = new Packs(archive, folder, archive.name);
  const replay = new ReplayIndex(archive, access, packs);
  for await (const capture of selection.eachCapture(stepOf(task, 0, 0.1))) {
    if (isRendering(capture) || capture.original === 0) continue;
    written.add(capture.id);
    if (!capture.url.startsWith('http')) continue;
    packs.add(capture);
    await replay.add(capture);
  }
  selection.taken.captures = written.size;
  await packs.write(stepOf(task, 0.1, 0.5));

  const publication = selection.publication(({ id }) => written.has(id));
  const segments = new Segments(folder, catalog.texts, task.signal);
  const pages = new RecordPages(publication, folder);
  const records = new RecordWriter({ publication, folder, pages, segments, replay });
  const [indexing, counts] = [stepOf(task, 0.5, 0.9), { done: 0, published: 0 }];
  for await (const record of withProgress(selection.records(), task)) {
    if (await records.add(record)) counts.published++;
    indexing.report(++counts.done, Math.max(counts.done, written.size));
  }
  selection.taken.records = counts.published;
  pages.flush();
  await segments.flush();
  records.writeLists();
  const manifest: Manifest = {
    ...(await replay.write(folder, stepOf(task, 0.9, 0.95))),
    ...publication.facetNames,
    segments: segments.names,
    elements: [...new Set([...segments.elements, ...catalog.templates.elementNames()])].sort(),
  };

  const thumbnails = await writeThumbnails(folder, publication, selection, stepOf(task, 0.95, 1));
  writePrograms(folder, publication);
  folder.put(MANIFEST, JSON.stringify(manifest), { isDurable: true });
  writeBrowsing(folder, publication, thumbnails, records.hasOthers);
  folder.removeRest();

  const { written: made, unchanged, removed } = folder.counts;
  if (unchanged > 0) notes.push(`Files: ${made} written, ${unchanged} unchanged, ${removed} removed.`);
  if (removed > 0) notes.push('Remove those on your web server too.');
  if (pages.personal > 0)
    notes.push(
      `The sweep finds likely personal data in ${formatCount(pages.personal, 'new or changed record')}. Look at its list before you upload.`,
    );
  notes.push('Give the site a host name of its own, since captured scripts run there.');
}
