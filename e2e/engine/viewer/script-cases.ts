import { DONE, html, inline, js, PICTURE, SAY, SITE, scriptFiles, whenLoaded, WORDS } from './parts.ts';

const page = (body, files = {}, head = '') => ({ files: { '/': html(body, head), '/a.gif': PICTURE, ...files } });
const withWorker = (source) =>
  page(inline(`const workers = navigator.serviceWorker; ${source}`), {
    '/sw.js': js('onactivate = () => clients.claim()'),
  });

export const SCRIPT_CASES = {
  'every kind of declaration is global': scriptFiles(
    `async function a() { return window } function* b() {} async function* c() {} class D {}
    const { e, f: [g = 1, ...h] } = { e: location, f: [] }; let i, [j] = [2]; var selfish = 3; if (j) { var k = 4 }`,
    `a(); b(); c(); new D(); i = 5; if (e.href && g + h.length + i + j + selfish + k === 15 && window.a) ${SAY}`,
  ),
  'a declaration is global before its script ends': scriptFiles(
    `function use() { document.body.append(words + late()) }`,
    `const words = ${WORDS}; window.use(); throw new Error(); function late() { return '' }`,
  ),
  'a function is replaced by a later script': scriptFiles(
    `function run() { hook() } function hook() { document.title = '' } let count = 0; function bump() { count++ }`,
    `function hook() { bump(); if (count === 1) ${SAY} } run()`,
  ),
  'declarations with the names of the window’s properties': scriptFiles(
    `function status() { return 1 } const top1 = 1, parent = document.body; if (top1) { var frames = [7] }`,
    `if (status() === 1 && frames[0] === 7) parent.append(${WORDS})`,
  ),
  'a strict script stays strict': scriptFiles(
    `'use strict'\nfunction plain() { return typeof this } if (plain() === 'undefined') ${SAY}`,
  ),
  'strings that look like code': scriptFiles(
    `const texts = ['?location=' + 'x', 'Well, this', \`a.postMessage(\`]; if (texts.join('').length === 35) ${SAY}`,
  ),
  'declarations in evaluated and inserted scripts': scriptFiles(
    `(0, window.eval)('async function a() { return document }');
    const script = document.createElement('script'); script.text = 'class B { c = location.hostname }'; document.head.appendChild(script)`,
    `a(); if (new B().c.endsWith('.test')) ${SAY}`,
  ),
  'a module with its own top, and an inserted one': page(
    `<script type="module">const top = document.createElement('script'); top.type = 'module';
      top.text = "import { words } from '${SITE}/words.js'; document.body.append(words)"; document.body.append(top)</script>`,
    { '/words.js': js(`export const words = ${WORDS}`) },
  ),
  'eval finds and declares local variables': scriptFiles(
    `function sum(parent, n) { eval('var total = parent + n'); return total } const maths = { eval(x) { return x } }`,
    `var window = window || {}; (0, eval)('var other = 1'); eval('function made() { return location.hostname }')`,
    `if (maths.eval(sum(1, 2)) === 3 && window.other && !window.total && made().endsWith('.test')) ${SAY}`,
  ),
  'a new frame is filled at once': page(
    inline(`const frame = document.body.appendChild(document.createElement('iframe')); frame.contentDocument.body.append('Filled');
      setTimeout(() => frame.contentDocument.body.innerText === 'Filled' && ${SAY}, 300)`),
  ),
  'a handler with a comment': { click: '#go', ...page(`<b id="go" onclick="// first\n${SAY}">Go</b>`) },
  'what is written is there at once': page(
    inline(`document.write('<p id="made">'); document.getElementById('made').append(${WORDS})`),
  ),
  'writing in the head, from a function in a file': page(
    inline('document.body.append(words)'),
    {
      '/load.js': js(`(function (d) { d.writeln('<scr' + 'ipt src="${SITE}/words.js"></scr' + 'ipt>') })(document)`),
      '/words.js': js(`const words = window && ${WORDS}`),
    },
    '<script src="/load.js"></script>',
  ),
  'a tag is written in pieces': page(
    `${inline(`document.write('<im'); document.write('g src="${SITE}', '/a.gif'); document.write('">')`)}${whenLoaded('document.images.length === 1')}`,
  ),
  'a script is written in pieces, and writes': page(
    inline(
      `document.write('<script>'); document.write('document.write(location.hostname.endsWith(".test") ? "All is" : "");'); document.write('<\\/script> sh' + 'own')`,
    ),
  ),
  'written tags stay open': page(
    `${inline(`document.write('<table><tr><td><img src="/a.gif"><div>')`)}<b>x</b>${inline(`document.write('</div></td><td><img src="${SITE}/a.gif"></td></tr></table>')`)}
    ${whenLoaded(`document.querySelector('td div b') && document.querySelector('td + td img')`)}`,
  ),
  'lines are written': {
    shows: 'All is\nshown',
    ...page(`<pre>${inline(`document.writeln('All is'); document.write('shown')`)}</pre>`),
  },
  'a written comment hides the page’s own markup': {
    gone: 'Hidden',
    ...page(`${inline(`document.write('<!' + '--')`)}Hidden -->${DONE}`),
  },
  'a written frameset': {
    files: {
      '/': {
        ...html(''),
        body: `<html><head>${inline(`document.write('<frameset cols="*"><frame src="${SITE}/in"></frameset>')`)}</head></html>`,
      },
      '/in': html(DONE),
    },
  },
  'writing replaces a loaded page': {
    click: '#go',
    ...page(
      inline(`onload = () => setTimeout(() => document.write('<a id="go" href="${SITE}/then" target="_top">Go</a>'))`),
      { '/then': html(DONE) },
    ),
  },
  'writing into a new frame, without closing it': page(
    inline(
      `document.body.appendChild(document.createElement('iframe')).contentDocument.write('<body><script src="${SITE}/say.js"><\\/script>')`,
    ),
    { '/say.js': js(SAY) },
  ),
  'writing into a frame by its name': {
    shows: 'Grüße',
    ...page(
      `<iframe name="box"></iframe>${inline(`box.document.open(); box.document.write('<img src="${SITE}/a.gif" onload="this.after(this.alt)" alt="Grüße">'); box.document.close()`)}`,
    ),
  },
  'a worker keeps its short names': page(
    inline(`const code = 'function e() { return 7 } postMessage(e())';
      new Worker(URL.createObjectURL(new Blob([code]))).onmessage = ({ data }) => data === 7 && ${SAY}`),
  ),
  'a service worker gets ready': withWorker(
    `workers.register('/sw.js'); workers.ready.then(async ({ active, scope }) => active && scope === location.origin + '/' && await workers.getRegistration() && ${SAY})`,
  ),
  'a service worker goes through its states': withWorker(
    `workers.register('/sw.js').then(({ installing }) => (installing.onstatechange = ({ target }) => target.state === 'activated' && ${SAY}))`,
  ),
  'a service worker takes control': withWorker(
    `workers.addEventListener('controllerchange', () => workers.controller.postMessage('') ?? ${SAY}); workers.register('/sw.js')`,
  ),
  'a page reloads to be controlled': withWorker(
    `if (workers.controller) ${SAY}; else workers.register('/sw.js').then(() => workers.ready).then(() => location.reload())`,
  ),
};
