import { reply } from '../../harness/site.ts';
import { DONE, encoded, html, inline, js, PICTURE, SITE, whenLoaded } from './parts.ts';

const GERMAN = 'Größe und Höhe für Äpfel';
const RUSSIAN = 'Архив хранит страницы такими, какими они были в тот день, когда их сохранили для читателей.';
const JAPANESE = 'この表は、図書館が保存しているウェブページの一覧です。ご自由にご覧ください。';

const latin = (body, type = 'text/html; charset=iso-8859-1') => reply(type, encoded('windows-1252', body));
const undeclared = (encoding, text) => ({
  shows: text,
  files: { '/': reply('text/html', encoded(encoding, `<html><title>Page</title><p>${text}`)) },
});
const xhtml = (body, head = '', prolog = '') =>
  `${prolog}<html xmlns="http://www.w3.org/1999/xhtml"><head><title/>${head}</head><body>${body}</body></html>`;
const XHTML = 'application/xhtml+xml';
const XHTML_DOCTYPE =
  '<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Strict//EN" "http://www.w3.org/TR/xhtml1/DTD/xhtml1-strict.dtd">';
const hasBackground = `getComputedStyle(document.body).color === 'rgb(1, 2, 3)'`;
const COLOUR = reply('text/css', 'body { color: rgb(1, 2, 3) }');

export const ENCODING_CASES = {
  'undeclared Western text': undeclared('windows-1252', GERMAN),
  'undeclared Cyrillic': undeclared('windows-1251', RUSSIAN),
  'undeclared Shift_JIS': undeclared('shift_jis', JAPANESE),
  'plain text in Latin-1': { shows: GERMAN, files: { '/': latin(GERMAN, 'text/plain') } },
  'a late declaration': {
    shows: 'Łódź',
    files: {
      '/': reply(
        'text/html',
        encoded(
          'iso-8859-2',
          `<head><!-- <meta charset="koi8-r"> ${'x'.repeat(3000)} --><meta http-equiv="Content-Type" content="text/html; charset=iso-8859-2"></head>Łódź`,
        ),
      ),
    },
  },
  'a late declaration of UTF-8': {
    shows: GERMAN,
    files: {
      '/': reply('text/html', `<head><style>${' '.repeat(3000)}</style><meta charset="utf-8"></head>${GERMAN}`),
    },
  },
  'UTF-16': { shows: GERMAN, files: { '/': reply('text/html', Buffer.from(`\ufeff<p>${GERMAN}`, 'utf16le')) } },
  'a frame inherits the encoding': {
    shows: 'Да',
    files: {
      '/': reply('text/html; charset=koi8-r', '<iframe src="in"></iframe>'),
      '/in': reply('text/html', encoded('koi8-r', 'Да')),
    },
  },
  'accented paths and queries': {
    files: {
      '/': latin(`<img src="é.gif"><img src="/a.gif?é"><img src="${SITE}/&eacute;.gif"><img src="x/../a.gif?&#233;"><img src="/&#1078;.gif">
        <img srcset="/é.gif 1x" title="&#1078; &euro; é">${whenLoaded(`escape(document.images[5].title) === '%u0436%20%u20AC%20%E9'`)}`),
      '/%C3%A9.gif': PICTURE,
      '/a.gif?%E9': PICTURE,
      '/%D0%B6.gif': PICTURE,
    },
  },
  'accented addresses in styles': {
    files: {
      '/': latin(`<link rel="stylesheet" href="/latin.css">${whenLoaded(hasBackground)}`),
      '/latin.css': latin('@import url(/é.css);', 'text/css'),
      '/%C3%A9.css': reply('text/css', '@charset "utf-8"; @import "sub/../ü.css";'),
      '/%C3%BC.css': COLOUR,
    },
  },
  'accented addresses in scripts': {
    click: '#go',
    files: {
      '/': latin('<body><script src="/a.js"></script>'),
      '/a.js': latin(
        `const größe = new Image(); größe.src = './a.gif?é'; größe.onload = () =>
        document.body.append(Object.assign(document.createElement('a'), { id: 'go', text: 'Go', href: '/next?ü' }))`,
        'text/javascript',
      ),
      '/a.gif?%E9': PICTURE,
      '/next?%FC': latin(inline(`location.href = '/last?ö'`)),
      '/last?%F6': html(DONE),
    },
  },
  'a form in Shift_JIS': {
    click: '#go',
    files: {
      '/': reply(
        'text/html; charset=shift_jis',
        encoded(
          'shift_jis',
          `<script src="a.js"></script><form action="/find"><input name="q"><button id="go">Go</button></form>${inline('document.forms[0].q.value = word')}`,
        ),
      ),
      '/a.js': js(encoded('shift_jis', 'const word = window && "表";')),
      '/find?q=%95%5C': html(DONE),
    },
  },
  'XHTML with styles, scripts and references': {
    files: {
      '/': reply(
        XHTML,
        encoded(
          'windows-1252',
          xhtml(
            `<div/><p>&eacute;é</p><img src="${SITE}/é.gif?a&amp;b"/><script src="${SITE}/a.js"/>
        <script>//<![CDATA[\n const isHere = 1 < 2 && location.hostname.endsWith('.test') //]]></script>
        <script>document.querySelector('div').innerHTML = '&lt;img src="${SITE}/a.gif"/>&lt;br/>'</script>
        ${whenLoaded(`[isHere, isLoaded, document.images[1], document.querySelector('body > p').textContent === 'éé', ${hasBackground}].every(Boolean)`).replaceAll('&', '&amp;')}`,
            `<style>@import "${SITE}/a.css";</style>`,
            `<?xml version="1.0" encoding="ISO-8859-1"?>${XHTML_DOCTYPE}`,
          ),
        ),
      ),
      '/%C3%A9.gif?a&b': PICTURE,
      '/a.gif': PICTURE,
      '/a.js': js('const isLoaded = Boolean(window)'),
      '/a.css': COLOUR,
    },
  },
  'XHTML as XML, with a link': {
    click: '#go',
    files: {
      '/': reply(
        'application/xml',
        xhtml(`<a id="go" href="${SITE}/then" target="_top">Go</a>`, '', `<?xml-stylesheet href="${SITE}/a.css"?>`),
      ),
      '/a.css': COLOUR,
      '/then': reply(XHTML, xhtml(DONE)),
    },
  },
  'a page without a type': {
    files: {
      '/': { status: 200, headers: {}, body: `<html><img src="${SITE}/a.gif">${whenLoaded()}` },
      '/a.gif': PICTURE,
    },
  },
  'pictures and data sent as pages': {
    files: {
      '/': html(
        `<img src="/a"><img src="/b">${inline(`fetch('/data', { mode: 'same-origin' }).then((answer) => answer.text()).then((text) => (self.data = text))`)}${whenLoaded(`self.data === '<b>'`)}`,
      ),
      '/a': reply('text/html; charset=utf-8', PICTURE.body),
      '/b': reply('application/json', PICTURE.body),
      '/data': reply('text/html', '<b>'),
    },
  },
};
