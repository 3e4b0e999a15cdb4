// Decides how a record's object is shown, and the addresses on the app's origin that show it.
import type { Viewable } from '../api/search.ts';

const IMAGE = /^image\/(?:png|jpeg|gif|webp|avif|bmp|svg\+xml)$/;
const PAGED = /^(?:application\/(?:pdf|postscript)|image\/tiff)$/;

/** Tells whether the engine draws this type, page by page. */
export function isPaged(mime: string | null): boolean {
  return PAGED.test(mime ?? '');
}

export type Viewer = 'replay' | 'image' | 'video' | 'audio' | 'pages' | 'text' | 'none';

export function viewerFor({ kind, mime, url }: Pick<Viewable, 'kind' | 'mime' | 'url'>): Viewer {
  if (kind === 'leftOut' || kind === 'harvested') return 'none';
  if (IMAGE.test(mime)) return 'image';
  if (isPaged(mime)) return 'pages';
  if (mime.startsWith('video/')) return 'video';
  if (mime.startsWith('audio/')) return 'audio';
  return (kind === 'page' || kind === 'site') && url.startsWith('http') ? 'replay' : 'text';
}

export function objectPath(id: string, part: 'about' | 'file' | 'text' | `page/${number}`): string {
  return `/record/${id}/${part}`;
}

export const OBJECT_PATH = /^\/record\/(\w+)\/(about|file|text|page)(?:\/(\d{1,6}))?(?:\?.*)?$/;

/** `version` is a capture's ID. A record's own addresses show only its latest version. */
export function versionPagePath(version: number, page: number): string {
  return `/version/${version}/page/${page}`;
}

export const VERSION_PAGE_PATH = /^\/version\/(\d{1,15})\/page\/(\d{1,6})$/;

/** A window that shows one record's object opens this address, followed by the record's ID. */
export const OWN_WINDOW = '/record.html?';
