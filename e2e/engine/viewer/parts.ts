// The parts of which the viewer's cases are made. A case is a small site, and what its home page must come to show.
import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js';
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { reply } from '../../harness/site.ts';

/** Each case gets a host of its own in place of this one. */
export const SITE = 'http://site.test';
export const DONE = 'All is shown';
/** A script says this, so that its source cannot pass for its effect. */
export const WORDS = `'All is ' + 'shown'`;
export const SAY = `document.body.append(${WORDS})`;

export const PICTURE = reply('image/gif', Buffer.from('R0lGODlhAQABAIAAAAAAAP///ywAAAAAAQABAAACAkQBADs=', 'base64'));

export const html = (body, head = '') =>
  reply('text/html; charset=utf-8', `<!doctype html><html><head>${head}</head><body>${body}</body></html>`);
export const js = (source) => reply('text/javascript', source);
export const inline = (...sources) => sources.map((source) => `<script>${source}</script>`).join('');

/** Says that all is shown once every picture has loaded and `condition` holds. */
export function whenLoaded(condition = 'true') {
  return inline(`setInterval(() => {
    const pictures = [...document.querySelectorAll('img')];
    if (!self.said && pictures.every((picture) => picture.naturalWidth) && (${condition})) self.said = [${SAY}];
  }, 20)`);
}

export function encoded(encoding, text) {
  const isMultiByte = /^(?:shift_jis|euc-|gb|big5|iso-2022)/.test(encoding);
  return Buffer.from((isMultiByte ? createMultibyteEncoder : createSinglebyteEncoder)(encoding)(text));
}

export function scriptFiles(...sources) {
  const files = Object.fromEntries(sources.map((source, at) => [`/${at}.js`, js(source)]));
  const tags = Object.keys(files).map((path) => `<script src="${path}"></script>`);
  return { files: { '/': html(tags.join('')), ...files } };
}
