import { redirect, reply } from '../../harness/site.ts';
import { DONE, html, inline, PICTURE, SAY, SITE, whenLoaded } from './parts.ts';

/** `then` is the page that must show, and `gone` the text that it must replace. */
function frameset(menu, { head = '', gone = 'Welcome', start = 'src="start"' } = {}) {
  const frames = `<frame name="menu" src="nav/menu"><frame name="main" ${start}>`;
  return {
    click: '#go',
    gone,
    stays: gone === 'Welcome' ? 'Menu' : undefined,
    files: {
      '/': reply('text/html', `<html><frameset cols="50%,*">${frames}</frameset></html>`),
      '/nav/menu': html(`Menu ${menu}`, head),
      '/start': html('Welcome'),
      '/nav/then': html(DONE),
      '/nav/then?q=a+b': html(DONE),
    },
  };
}

function embedding(markup, files = {}) {
  return {
    stays: 'After it',
    gone: 'No support',
    files: { '/': html(`${markup}<p>After it`), '/in': html(DONE), ...files },
  };
}

function otherProgram(markup, files = {}) {
  return {
    click: '#go',
    files: {
      '/': html(`${markup}${inline(`go.addEventListener('click', () => setTimeout(() => ${SAY}, 300))`)}`),
      ...files,
    },
  };
}

const svg = (content) =>
  reply('image/svg+xml', `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">${content}</svg>`);

export const FRAME_CASES = {
  'a link to a sibling': frameset('<a id="go" href="then" target="main">Go</a>'),
  'a base with a target': frameset(`<a id="go" href="${SITE}/nav/then">Go</a>`, { head: '<base target="main">' }),
  'a link to the top': frameset('<a id="go" href="/nav/then" target="_TOP">Go</a>', { gone: 'Menu' }),
  'a link to the parent': frameset('<a id="go" href="../nav/then" target="_parent">Go</a>', { gone: 'Menu' }),
  'a link whose click does not bubble': frameset(
    '<a id="go" href="then" target="main" onclick="event.stopPropagation()">Go</a>',
  ),
  'a link into a blank frame': frameset('<a id="go" href="then" target="main">Go</a>', { start: '' }),
  'a script sets a sibling’s location': frameset(`<b id="go" onclick="parent.main.location = 'then'">Go</b>`),
  'a script sets a blank sibling’s address': frameset(
    `<a id="go" href="javascript:void(top.frames[1].location.href = 'then')">Go</a>`,
    { start: 'src="about:blank"' },
  ),
  'a script replaces a sibling’s page': frameset(
    `<b id="go" onclick="parent.frames['main'].location.replace('/nav/then')">Go</b>`,
  ),
  'a script opens a page in a sibling': frameset(`<b id="go" onclick="window.open('then', 'main')">Go</b>`),
  'a script sets the top location': frameset(`<b id="go" onclick="top.location.href = 'then'">Go</b>`, {
    gone: 'Menu',
  }),
  'a form is sent to a sibling': frameset(
    '<form action="then" target="main"><button id="go" name="q" value="a b">Go</button></form>',
  ),
  'a script sends a form to the top': frameset(
    `<form name="f" action="then" target="_top"><input name="q" value="a b"></form><b id="go" onclick="document.f.submit()">Go</b>`,
    { gone: 'Menu' },
  ),
  'a script writes into a sibling': frameset(
    `<b id="go" onclick="with (parent.main.document) { open(); write('<p>All is', ' shown'); close() }">Go</b>`,
  ),
  'an inserted link to an inner frame': {
    click: '#go',
    stays: 'Outer',
    files: {
      '/': html(
        `Outer <iframe name="box" src="/start"></iframe>${inline(`document.body.insertAdjacentHTML('beforeend', '<a id="go" href="/then" target="box">Go</a>')`)}`,
      ),
      '/start': html('Welcome'),
      '/then': html(DONE),
    },
  },
  'the parent of a nested frame': {
    click: '#go',
    stays: 'Outer',
    gone: 'Middle',
    files: {
      '/': html('Outer <iframe src="/middle"></iframe>'),
      '/middle': html('Middle <iframe src="/inner"></iframe>'),
      '/inner': html('<a id="go" href="/then" target="_parent">Go</a>'),
      '/then': html(DONE),
    },
  },
  'an object with a fallback': embedding(`<object data="${SITE}/in" width="400" height="90">No support</object>`),
  'an embed': embedding('<embed src="in" type="text/html">'),
  'an embed inside an object': embedding('<object data="/in" type="text/html"><embed src="/in">No support</object>'),
  'an object that a script makes and changes': embedding(
    inline(`const box = document.body.appendChild(document.createElement('object'));
      box.onload = () => { box.onload = null; box.data = '/in' }; box.data = '/first'`),
    { '/first': html('No support') },
  ),
  'an object’s document': embedding(
    `<object data="/first" onload="if (this.contentDocument.title === 'Inner') ${SAY}"></object>`,
    {
      '/first': html('', '<title>Inner</title>'),
    },
  ),
  'a missing object shows its fallback': embedding(`<object data="/lost">${DONE}</object>`),
  'a drawing in an object runs its script': embedding('<object data="/a.svg" width="90" height="90"></object>', {
    '/a.svg': svg(`<image href="${SITE}/a.gif" width="9" height="9" onload="parent.${SAY}"/>`),
    '/a.gif': PICTURE,
  }),
  'a frame with its source inline': embedding(
    `<iframe srcdoc="<img src='${SITE}/a.gif' onload=&quot;${SAY}&quot;>"></iframe>`,
    { '/a.gif': PICTURE },
  ),
  'a scheme in capitals': {
    files: { '/': html(`<img src="${SITE.replace('http', 'HTTP')}/a.gif">${whenLoaded()}`), '/a.gif': PICTURE },
  },
  'a mail link': otherProgram('<a id="go" href="mailto:desk@site.test">Go</a>'),
  'a telephone link to the top': otherProgram('<a id="go" href="TEL:+4930123" target="_top">Go</a>'),
  'a link by another protocol': otherProgram('<a id="go" href="ftp://site.test/pub/../file">Go</a>'),
  'a script starts a mail': otherProgram(`<b id="go" onclick="location.href = 'mailto:desk@site.test'">Go</b>`),
  'a form is mailed': otherProgram(
    '<form action="mailto:desk@site.test" method="post"><button id="go">Go</button></form>',
  ),
  'a redirect to a mail address': {
    click: '#go',
    shows: 'This is not a web page',
    files: { '/': html('<a id="go" href="/write">Go</a>'), '/write': redirect('mailto:desk@site.test') },
  },
};
