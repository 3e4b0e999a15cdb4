// Each case is a folder of one site, and names what a good capture of it holds and what it must never ask for.
import { beforeAll, expect, test } from 'vitest';
import { capture } from '../../harness/capture.ts';
import { anything, page, reply, scripted, serve } from '../../harness/site.ts';

const TALL = '<div style="height: 6000px"></div>';
const script = (code) => reply('text/javascript', code);
const counting = (times, ending = 'b.remove()') =>
  `let n = 0; b.onclick = async () => { await get('part' + ++n); if (n === ${times}) ${ending}; };`;
const posts = `b.onclick = () => get('act', { method: 'POST' })`;

const cases = {
  'a late timer': { page: scripted('', `setTimeout(() => get('late'), 8000)`), holds: ['late'] },
  'a debounce that reads the clock': {
    page: scripted(
      '',
      `const from = Date.now(); (function wait() { Date.now() - from < 3000 ? setTimeout(wait, 400) : get('due'); })()`,
    ),
    holds: ['due'],
  },
  'a watchdog on a slow request': {
    page: scripted(
      '',
      `const dog = setTimeout(() => get('gave-up'), 9000); get('slow').then(() => { clearTimeout(dog); get('next'); })`,
    ),
    routes: { slow: (request) => new Promise((resolve) => setTimeout(resolve, 1500, anything(request))) },
    holds: ['next'],
    never: ['gave-up'],
  },
  'polling for a result': {
    page: scripted(
      '',
      `const t = setInterval(async () => { if ((await get('state')) === 'ready') { clearInterval(t); get('result'); } }, 700)`,
    ),
    routes: { state: ({ hits }) => reply('text/plain', hits < 3 ? 'wait' : 'ready') },
    holds: ['result'],
  },
  'polling without end': { page: scripted('', `setInterval(() => get('tick?_=' + Date.now()), 1000)`), atMost: 12 },
  'the end of an animation': {
    page: scripted(
      '<style>@keyframes k { to { opacity: 0 } }</style><p id="a" style="animation: k 5s">Hi</p>',
      `a.onanimationend = () => get('after')`,
    ),
    holds: ['after'],
  },
  'modules and workers': {
    page: scripted('', `import('./a.js'); new Worker('w.js'); navigator.serviceWorker.register('s.js')`),
    routes: {
      'a.js': script(`import './b.js'`),
      'b.js': script(`fetch('by-' + 'module')`),
      'w.js': script(`fetch('by-' + 'worker')`),
      's.js': script(`oninstall = (event) => event.waitUntil(fetch('by-' + 'install'))`),
    },
    holds: ['by-module', 'by-worker', 'by-install'],
  },
  'links in closed shadow trees': {
    page: scripted(
      '<div id="h"></div>',
      `h.attachShadow({ mode: 'closed' }).innerHTML = '<a hr' + 'ef="hidden">A</a>'`,
    ),
    holds: ['hidden'],
  },
  'links in handlers and pop-ups': {
    page: scripted(
      '<div id="a">Crew</div><span id="b">Map</span>',
      `a.addEventListener('click', () => (location = 'cr' + 'ew')); b.onclick = () => open('m' + 'ap').focus()`,
    ),
    holds: ['crew', 'map'],
  },
  'links that a long list drops again': {
    page: scripted(
      `<div id="l"></div>${TALL}`,
      `onscroll = () => (l.innerHTML = '<a href="row' + Math.floor(scrollY / 2000) + '">Row</a>')`,
    ),
    holds: ['row0', 'row1', 'row2'],
  },
  'a tree whose items open by key or by icon': {
    page: scripted(
      `<p role="tree"><a id="k" href="#" role="treeitem" aria-expanded="false">Maps</a>
        <i id="i" style="padding: 9px"></i><span role="treeitem" aria-expanded="false">Songs</span></p>`,
      `onkeydown = ({ key, target }) => key === 'ArrowRight' && target === k && get('maps');
       onclick = ({ target }) => target === i && get('songs')`,
    ),
    holds: ['maps', 'songs'],
  },
  'routes by fragment': {
    page: scripted(
      '<a href="#/a">A</a>',
      `onhashchange = () => { get('view-' + location.hash.slice(2)); out.innerHTML = '<a href="#/b">B</a>'; }`,
    ),
    holds: ['view-a', 'view-b'],
  },
  'routes by the history API': {
    page: scripted(
      '<a href="one">One</a>',
      `onpopstate = () => {}; document.onclick = (event) => { event.preventDefault(); history.pushState(0, '', event.target.href); get('one.json'); }`,
    ),
    holds: ['one', 'one.json'],
  },
  'a sentinel at the end of a list': {
    page: scripted(
      `<div id="l">${TALL}</div><p id="s">…</p>`,
      `let n = 0; new IntersectionObserver(async ([seen]) => { if (seen.isIntersecting && n < 4) { await get('part' + ++n); l.innerHTML += '${TALL}'; } }).observe(s)`,
    ),
    holds: ['part4'],
  },
  'scrolling with a clock for a cursor': {
    page: scripted(
      TALL,
      `let at = 1600000000000, timer; onscroll = () => { clearTimeout(timer); timer = setTimeout(async () => { if (at < 1599999999993 || scrollY + innerHeight < document.body.scrollHeight - 50) return; await get('feed?before=' + at--); out.innerHTML += '${TALL}'; }, 150); }`,
    ),
    holds: ['feed?before=1599999999993'],
  },
  'an inner panel': {
    page: scripted(
      `<div id="p" style="height: 200px; overflow: auto">${TALL}</div>`,
      `p.onscroll = () => p.scrollTop > 5700 && get('bottom')`,
    ),
    holds: ['bottom'],
  },
  'a log that grows at its top': {
    page: scripted(
      `<div id="p" style="height: 200px; overflow: auto">${TALL}</div>`,
      `let n = 0; p.scrollTop = 9999; p.onscroll = async () => { if (p.scrollTop > 0 || n === 2) return; await get('older' + ++n); p.innerHTML += '${TALL}'; p.scrollTop = 6000; }`,
    ),
    holds: ['older2'],
  },
  'tabs, whatever their topic': {
    page: scripted('<button role="tab" id="b">How to buy</button>', `b.onmousedown = () => get('panel')`),
    holds: ['panel'],
  },
  'accordions and details': {
    page: scripted(
      '<h3 id="b" aria-expanded="false">Can I cancel?</h3><details id="d"><summary>Notes</summary></details>',
      `b.onclick = () => get('answer'); d.ontoggle = () => get('notes')`,
    ),
    holds: ['answer', 'notes'],
  },
  'a carousel that goes round': {
    page: scripted(
      '<img id="i"><button id="b" class="slick-next"></button>',
      `let n = 0; b.onclick = () => (i.src = 'slide' + (n++ % 4))`,
    ),
    holds: ['slide3'],
    atMost: 8,
  },
  'a viewer whose buttons go back and forth': {
    page: scripted(
      '<button id="a">Show next image</button><button id="b" hidden>Show previous image</button>',
      `a.onclick = b.onclick = () => {
        [a.hidden, b.hidden] = [b.hidden, a.hidden];
        out.innerHTML = '<img id="i' + Math.random() + '" src="photo-' + a.hidden + '">';
      }`,
    ),
    holds: ['photo-true', 'photo-false'],
  },
  'menus, choices and thumbnails': {
    page: scripted(
      '<p id="m">Menu</p><select id="s"><option>a<option>b</select><img id="t" src="small" width="9" height="9">',
      `m.onmouseenter = () => get('menu'); s.onchange = () => get('chose-' + s.value); t.onclick = () => (t.src = 'lar' + 'ge')`,
    ),
    holds: ['menu', 'chose-b', 'large'],
  },
  'a lightbox that takes over links to pictures': {
    page: scripted(
      [1, 2, 3, 4, 5].map((n) => `<a href="big${n}.jpg"><img src="small" width="9" height="9"></a>`).join(''),
      `let isOpen = false;
      document.onkeydown = ({ key }) => (isOpen &&= key !== 'Escape');
      document.onclick = (event) => {
        if (isOpen || !event.target.matches('a > img')) return;
        event.preventDefault();
        isOpen = true;
        import('./box.js').then(() => get('about-' + event.target.parentNode.getAttribute('href')));
      }`,
    ),
    routes: { 'box.js': script('') },
    holds: ['box.js', 'about-big1.jpg', 'about-big5.jpg'],
  },
  'a tree of real links, among links that act': {
    page: scripted(
      '<a href="plain">Plain</a><ul id="t"><li><a href="n">Maps</a><li><a href="gone">Delete this item</a></ul>',
      `t.addEventListener('click', async (event) => {
        event.preventDefault();
        event.stopPropagation();
        const name = event.target.getAttribute('href');
        get('act', { method: 'POST' }).catch(() => {});
        await get('children-of-' + name);
        if (name.length < 3) event.target.insertAdjacentHTML('afterend', '<ul><li><a href="' + name + 'n">Old</a></ul>');
      })`,
    ),
    holds: ['plain', 'children-of-n', 'children-of-nnn'],
    never: ['children-of-gone', 'act'],
  },
  'lists that are heard on an ancestor, one filling the other': {
    page: scripted(
      '<div id="d"><p><select id="a"><option>a<option>b<option>c</select><select id="z"></select></div>',
      `d.addEventListener('change', async ({ target }) => {
        await get('chose-' + target.value);
        if (target === a) z.innerHTML = '<option>-<option>in-' + a.value;
      })`,
    ),
    holds: ['chose-b', 'chose-in-b', 'chose-c', 'chose-in-c'],
  },
  'a list that is heard on the document': {
    page: scripted(
      '<select><option>a<option>b</select><form method="post"><select><option>c<option>d</select></form>',
      `document.addEventListener('input', ({ target }) => get('chose-' + target.value))`,
    ),
    holds: ['chose-b'],
    never: ['chose-d'],
  },
  'fields that load code on focus and an index on typing': {
    page: scripted(
      '<form action="sent"><input id="f" name="w" placeholder="Suchen"></form><input id="d" name="date">',
      `document.addEventListener('focusin', async ({ target }) => {
        await get('code-' + target.id);
        target.oninput = () => target.value.length > 2 && setTimeout(async () => {
          await get('index-' + target.id);
          out.innerHTML = '<a hr' + 'ef="suggested">Hit</a>';
        }, 300);
      })`,
    ),
    holds: ['code-f', 'index-f', 'code-d'],
    never: ['index-d', 'sent', 'suggested'],
  },
  'a map, which is zoomed in and then filled': {
    page: scripted(
      '<a id="b" href="#" title="Zoom in">+</a>',
      `let z = 2;
      const draw = () => [0, 1, 2, 3].map((n) => (new Image().src = ['t', z, 2 ** z / 2 - (n % 2), 2 ** z / 2 - (n >> 1)].join('/')));
      b.onclick = () => z < 4 && draw(z++);
      draw()`,
    ),
    holds: ['t/2/0/0', 't/3/2/5', 't/4/4/4', 't/4/11/11', 't/0/0/0'],
    never: ['t/5/16/16', 't/4/0/0'],
    atMost: 110,
  },
  'zoomable pictures, by their descriptions': {
    page: scripted('', `get('scan.dzi'); get('p/info.json')`),
    routes: {
      'scan.dzi': reply(
        'application/octet-stream',
        '<Image TileSize="4" Format="png"><Size Width="8" Height="4"/></Image>',
      ),
      'p/info.json': reply(
        'application/ld+json',
        '{"@context":"http://iiif.io/api/image/2/context.json","width":8,"height":4,"tiles":[{"width":4,"scaleFactors":[1]}]}',
      ),
    },
    holds: ['scan_files/3/1_0.png', 'p/4,0,4,4/4,/0/default.jpg'],
  },
  'a worker that computes for long before it fetches': {
    page: scripted('', `new Worker('w.js')`),
    routes: {
      'w.js': script(`postMessage(1); for (const end = Date.now() + 4000; Date.now() < end; ); fetch('com' + 'puted')`),
    },
    holds: ['computed'],
  },
  'a page that fetches once its worker has replied': {
    page: scripted('', `const w = new Worker('w.js'); w.onmessage = () => get('docu' + 'ment'); w.postMessage(1)`),
    routes: { 'w.js': script('onmessage = () => setTimeout(postMessage, 1500, 1)') },
    holds: ['document'],
  },
  ...Object.fromEntries(
    ['Show 20 more', 'Mehr laden', 'Voir plus', 'Cargar más', 'Показать ещё', 'もっと見る', '加载更多', '더보기'].map(
      (label) => [`“${label}”`, { page: scripted(`<button id="b">${label}</button>`, counting(4)), holds: ['part4'] }],
    ),
  ),
  '“load more” by POST': {
    page: scripted(
      '<button id="b">Load more</button>',
      `b.onclick = () => { b.remove(); get('list', { method: 'POST', body: 'page=2' }); }`,
    ),
    holds: ['list'],
  },
  'a form that a script builds': {
    page: scripted(
      '',
      `out.innerHTML = '<form action="find"><select name="y"><option>1<option>2</select></fo' + 'rm>'`,
    ),
    holds: ['find?y=1', 'find?y=2'],
  },
  'dialogs, which are answered no': {
    page: scripted('', `alert(1); prompt(1); onbeforeunload = () => 'Stay'; get(confirm('Sure?') ? 'yes' : 'no')`),
    holds: ['no'],
    never: ['yes'],
  },
  'a button that deletes': {
    page: scripted('<button id="b" role="tab">Löschen</button>', `b.onclick = () => get('act')`),
    never: ['act'],
  },
  'an icon that deletes': {
    page: scripted(
      '<button id="b" aria-expanded="false"><i class="fa-trash"></i></button>',
      `b.onclick = () => get('act')`,
    ),
    never: ['act'],
  },
  'a button of unknown purpose that posts': {
    page: scripted('<button id="b">Frobnicate</button>', posts),
    never: ['act'],
  },
  'a POST form’s script': {
    page: scripted('<form method="post"><button type="button" id="b">Next</button></form>', posts),
    never: ['act'],
  },
  'a POST form that submits itself': {
    page: scripted(
      '<form id="f" method="post" action="act" target="t"></form><iframe name="t"></iframe>',
      'f.submit()',
    ),
    never: ['act'],
  },
  'scripts that change things': {
    page: scripted(
      '<img src="logout">',
      `get('act', { method: 'DELETE' }); get('api', { method: 'POST', body: '{"query":"mutation { wipe }"}' })`,
    ),
    never: ['act', 'api', 'logout'],
  },
  'links that act': {
    page: page(
      '<a href="a">Log out (ann)</a><a href="b" data-method="delete">X</a><a href="c?action=delete">X</a><a href="sql-delete.html">DELETE</a>',
    ),
    holds: ['sql-delete.html'],
    never: ['a', 'b', 'c?action=delete'],
  },
};

const folders = Object.keys(cases).map((name, at) => [name, `/${at}/`]);
let site;
let result;

beforeAll(async () => {
  const routes = folders.flatMap(([name, folder]) => {
    return Object.entries({ '': cases[name].page, ...cases[name].routes }).map(([path, route]) => [
      folder + path,
      route,
    ]);
  });
  site = await serve({ ...Object.fromEntries(routes), '*': anything });
  result = await capture(folders.map(([, folder]) => site.origin + folder));
});

test.each(folders)('%s', (name, folder) => {
  const { holds = [], never = [], atMost = 30 } = cases[name];
  const inFolder = (paths) => paths.filter((path) => path.startsWith(folder)).map((path) => path.slice(folder.length));
  expect(inFolder(result.stored)).toEqual(expect.arrayContaining(['', ...holds]));
  expect(inFolder(site.asked()).filter((path) => never.includes(path))).toEqual([]);
  expect(inFolder(site.asked()).length).toBeLessThanOrEqual(atMost);
  expect(result.summary.seeds.find(({ url }) => url.endsWith(folder)).status).toBe('complete');
});

test('frames of other sites are worked too, one press at a time', async () => {
  const slowly = (request) => new Promise((resolve) => setTimeout(resolve, 200, anything(request)));
  const widget = await serve(
    { '/': scripted('<button id="b">Load more</button>', counting(3)), '*': slowly },
    { host: '127.0.0.2' },
  );
  const host = await serve({ '/': page(`${TALL}<iframe loading="lazy" src="${widget.url}"></iframe>`) });
  await capture(host.url);
  expect(widget.asked().filter((path) => path.startsWith('/part'))).toEqual(['/part1', '/part2', '/part3']);
});

test.each([
  ['link', '<a id="b" class="next" href="p1">Next</a>'],
  ['button', '<button id="b">Next</button>'],
])('a “Next” %s that a router takes over is no carousel', async (_kind, control) => {
  const code = `let n = 0; onpopstate = () => {};
    b.onclick = (event) => { event.preventDefault(); history.pushState(0, '', 'p' + ++n); b.href = 'p' + (n + 1); get('data' + n); }`;
  const manual = await serve({ '/': scripted(control, code), '*': anything });
  await capture(manual.url, { depth: 0 });
  expect(manual.asked().filter((path) => path.startsWith('/data'))).toEqual(['/data1']);
});

test('a behaviour that uses up its budget says so', async () => {
  const endless = await serve({ '/': scripted('<button id="b">Load more</button>', `b.onclick = () => show('more')`) });
  const { seed } = await capture(endless.url);
  expect(seed).toMatchObject({ status: 'limited', warnings: [expect.stringContaining('budget for “load more”')] });
});

test('a consent banner is kept out of the thumbnail, and is not answered', async () => {
  const banner = `<div style="position: fixed; inset: 0; background: #0008"></div>
    <div style="position: fixed; inset: auto 0 0; height: 200px; background: red">Wir verwenden Cookies <button id="b">OK</button></div>`;
  const asking = await serve({
    '/bare': scripted('<h1>News</h1>', ''),
    '/banner': scripted(`<h1>News</h1>${banner}`, `b.onclick = () => get('agreed')`),
    '/menu': scripted(`<h1>News</h1>${banner.replace('Cookies', 'Tabellen')}`, ''),
  });
  const { records } = await capture(
    ['bare', 'banner', 'menu'].map((path) => asking.url + path),
    { scope: 'page' },
  );
  const picture = (path) =>
    records.find(({ url }) => url === `urn:thumbnail:${asking.url}${path}`).fields['WARC-Payload-Digest'];
  expect(picture('banner')).toBe(picture('bare'));
  expect(picture('menu')).not.toBe(picture('bare'));
  expect(asking.asked()).not.toContain('/agreed');
});
