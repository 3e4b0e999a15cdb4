// Sites in which every part carries a word of its own, and a way to find such a word however it was packed.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import { printedPage } from './files.ts';
import { links, page, redirect, reply, scripted } from './site.ts';

export function paper(word) {
  return reply('application/pdf', printedPage(`On the ${word}`, `All about the ${word}. `.repeat(3)));
}

/** A folder whose index page leads to one of each kind of thing. The word is in their content and their addresses. */
export function section(folder, word) {
  const index = scripted(
    `<title>About ${word}</title><meta name="author" content="Dr ${word}">
     <link rel="stylesheet" href="/${word}.css"><img src="/${word}.svg"><img src="/${word}-lost.png">
     <script src="http://${word}-cdn.test/lost.js"></script>
     ${links(`${word}.html`, `${word}-moved`, `${word}-gone`, `${word}.pdf`, 'index.html', `http://${word}.test/`)}`,
    `get('/${word}.json').then(show)`,
  );
  return {
    [folder]: index,
    [`${folder}index.html`]: page(`<title>About ${word} again</title>`),
    [`${folder}${word}.html`]: page(`<title>Below ${word}</title>${links(`/${word}-elsewhere.html`)}`),
    [`${folder}${word}-moved`]: redirect(`${folder}${word}-landing.html`),
    [`${folder}${word}-landing.html`]: page(`<title>Landed at ${word}</title>`),
    [`${folder}${word}.pdf`]: paper(word),
    [`/${word}.css`]: reply('text/css', `body { background: url(/${word}-paper.svg) }`),
    [`/${word}-paper.svg`]: picture(word),
    [`/${word}.svg`]: picture(word),
    [`/${word}.json`]: reply('application/json', `"data of ${word}"`),
  };
}

export function picture(word) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="400" height="300"><title>${word}</title></svg>`;
  return reply('image/svg+xml', svg);
}

/** As text, with every gzip, zip and stretch of base64 in it opened too. */
export function unpacked(bytes) {
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) return unpacked(gunzipSync(bytes));
  const text = Buffer.from(bytes).toString('latin1');
  if (text.startsWith('PK\x03\x04')) {
    return Object.entries(unzipSync(bytes))
      .map(([name, content]) => `${name}\n${unpacked(content)}`)
      .join('\n');
  }
  const encoded = text.match(/(?<=>)[A-Za-z\d+/=\s]{16,}(?=<)/g) ?? [];
  return [text, ...encoded.map((part) => Buffer.from(part, 'base64').toString('latin1'))].join('\n');
}

/** A published site's copies of our own programs are large, and the same for every archive. */
const PROGRAMS = ['assets', 'sw.js'];

/** Of a file, or of a folder with its names. */
export function unpackedAt(path) {
  if (statSync(path).isFile()) return unpacked(readFileSync(path));
  return readdirSync(path)
    .filter((name) => !PROGRAMS.includes(name))
    .map((name) => `${name}\n${unpackedAt(join(path, name))}`)
    .join('\n');
}
