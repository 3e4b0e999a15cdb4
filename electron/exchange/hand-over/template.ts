// Takes in the template and pick lists of a hand-over. No file of the archive's own is ever overwritten.
import { hash } from 'node:crypto';
import type { OpenedHandOver } from '../../../shared/api/hand-over.ts';
import { catalogSettings, type TemplateFile, type Vocabulary } from '../../../shared/metadata/template.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import type { Templates } from '../../catalog/templates.ts';
import { CrawlFolder } from '../../crawl/folder/crawl-folder.ts';
import type { HandOverManifest } from './manifest.ts';
import { handedOverCrawls } from './origin.ts';

type File = TemplateFile | Vocabulary;

function contentOf(file: File): string {
  return JSON.stringify('terms' in file ? file.terms : file.elements);
}

/** Returns the file that has this content, which is saved under a free ID and name if there is none. */
function install(templates: Templates, id: string, file: File): { id: string; name: string; isNew: boolean } {
  const kind = 'terms' in file ? 'vocabularies' : 'templates';
  const present = templates[kind]();
  const same = present.find((other) => contentOf(other) === contentOf(file));
  if (same) return { id: same.id, name: same.name, isNew: false };
  const names = new Set(present.map((other) => other.name));
  let { name } = file;
  for (let number = 2; names.has(name); number++) name = `${file.name.slice(0, 90)} (${number})`;
  const free = templates.freeId(kind, id);
  templates.save(kind, free, { ...file, name });
  return { id: free, name, isNew: true };
}

/** A library that has records of its own goes on with the template that it chose for them. */
function keepsOwnTemplate({ archive, templates }: Catalog): boolean {
  if (!templates.isConfigured || templates.settings.handOver !== undefined) return false;
  const brought = handedOverCrawls(archive);
  return CrawlFolder.ids(archive).some((crawl) => !brought.has(crawl));
}

/** Each new hand-over brings its template into use, and one that was opened before does not. Returns what is news. */
export function receiveTemplate(catalog: Catalog, manifest: HandOverManifest): OpenedHandOver['template'] {
  const { templates } = catalog;
  const digest = hash('sha256', JSON.stringify(manifest)).slice(0, 16);
  const { template: id } = manifest.settings;
  const sent = manifest.templates[id];
  if (!sent || templates.hasSeenHandOver(digest)) return undefined;

  const lists = Object.entries(manifest.vocabularies);
  const listIds = new Map(lists.map(([listId, list]) => [listId, install(templates, listId, list).id]));
  const elements = sent.elements.map((element) => ({ ...element, vocabulary: listIds.get(element.vocabulary ?? '') }));
  const installed = install(templates, id, { ...sent, elements });
  const isNews = contentOf(templates.current()) !== contentOf({ ...sent, elements });
  if (keepsOwnTemplate(catalog))
    return isNews && installed.isNew ? { name: installed.name, isInUse: false } : undefined;
  templates.saveSettings(catalogSettings.parse({ template: installed.id, handOver: digest }));
  return isNews ? { name: installed.name, isInUse: true } : undefined;
}
