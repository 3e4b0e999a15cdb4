import type { Package } from '../../office-zip/package.ts';
import { NEEDS_PASSWORD, type Reading, TextBuffer } from '../reading.ts';
import { Tags } from '../tags/tags.ts';
import { addProperties, officeReading } from './office-reading.ts';

/** In OpenDocument, `creator` and `date` describe the last save. */
const RENAMED = new Map([
  ['initial-creator', 'author'],
  ['creator', 'lastModifiedBy'],
  ['creation-date', 'created'],
  ['date', 'modified'],
  ['description', 'comments'],
  ['keyword', 'keywords'],
  ['generator', 'application'],
]);
const BLANKS = new Set(['s', 'tab', 'line-break', 'note-citation', 'note-body']);
/** These elements hold deleted text, remarks in the margin, and embedded pictures. */
const HIDDEN = new Set(['tracked-changes', 'annotation', 'binary-data']);

export const OPEN_DOCUMENT_PARTS = /^(?:mimetype|meta\.xml|content\.xml|META-INF\/manifest\.xml)$/;

/** Returns undefined for a ZIP file of another kind. */
export function readOpenDocument(zip: Package): Reading | undefined {
  const mime = /^application\/vnd\.(?:oasis\.opendocument|sun\.xml)\.[\w.-]{1,40}/.exec(zip.text('mimetype'))?.[0];
  if (!mime) return undefined;
  if (zip.text('META-INF/manifest.xml').includes('encryption-data')) return { mime, ...NEEDS_PASSWORD };

  const tags = new Tags();
  addProperties(tags, zip, 'meta.xml', RENAMED);
  if (tags.get('office.author').length === 0) tags.add('office.author', tags.get('office.lastmodifiedby')[0]);
  zip.walk('meta.xml', { open: (_, counts) => tags.add('office.pages', counts['meta:page-count']) });

  const buffer = new TextBuffer();
  let [slides, hidden, paragraphs] = [0, 0, 0];
  zip.walk('content.xml', {
    open(name) {
      if (name === 'page') slides++;
      else if (name === 'p' || name === 'h') paragraphs++;
      else if (HIDDEN.has(name)) hidden++;
      else if (BLANKS.has(name)) buffer.add(' ');
    },
    close(name) {
      if (HIDDEN.has(name)) hidden--;
      if (name !== 'p' && name !== 'h') return;
      paragraphs--;
      if (hidden === 0) buffer.add('\n');
    },
    text: (text) => hidden === 0 && paragraphs > 0 && buffer.add(text),
  });
  return { mime, ...officeReading(tags, buffer, { isSheet: /spreadsheet|calc/.test(mime), pages: slides }) };
}
