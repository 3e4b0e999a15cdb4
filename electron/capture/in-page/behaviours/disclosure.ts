import { buttons, canPress, labelOf, linkedPage, press, pressed, pressKey } from '../controls.ts';
import { findAll, findControls } from '../dom.ts';
import { pageListensFor, pressable } from '../listeners.ts';
import { onceAStep } from '../once-a-step.ts';
import { requests } from '../requests.ts';
import { type Behaviour, pressEachOnce, pressWhileProductive, progress } from './behaviour.ts';

const TABS =
  '[role=tab], [data-toggle=tab], [data-bs-toggle=tab], [data-toggle=pill], [data-bs-toggle=pill], [data-tab]';
const COLLAPSED =
  '[aria-expanded=false]:not([aria-haspopup], [role=combobox]), [data-toggle=collapse], [data-bs-toggle=collapse]';
const CLOSED_TREE_ITEM = '[role=treeitem][aria-expanded=false]';

const MORE = new RegExp(
  [
    String.raw`^(?:(?:load|show|see|view|read|display) (?:\S+ )?(?:more|all|older|earlier|further|next|previous)|more|older)\b`,
    String.raw`^(?:mehr|weitere|ältere|alle anzeigen)|^(?:(?:voir|afficher|charger|lire|en savoir) (?:plus|davantage|la suite|tout)|plus d)`,
    String.raw`^(?:(?:ver|cargar|mostrar|leer|carregar|ler|veja) (?:m[aá]s|mais|todos?|tudo)|más|mais)(?: |$)`,
    String.raw`^(?:(?:carica|mostra|vedi|leggi) (?:altr[oie]|di più|tutt[oi])|altr[oi])|^(?:(?:laad|toon|lees|bekijk) meer|meer)\b`,
    String.raw`^(?:visa|ladda|vis|last|indlæs|se) (?:fler|flere|mer|mere)|^(?:näytä|lataa) lisää|więcej|další|daha fazla`,
    String.raw`ещ[её]|(?:показать|загрузить) больше|більше|المزيد|और (?:देखें|दिखाएं|लोड)|lebih banyak|xem thêm`,
    'もっと|さらに|続きを|更多|더 ?보기',
  ].join('|'),
);
const NEXT =
  /^(?:next|weiter|nächste|suivant|siguiente|próximo|seguinte|successiv|avanti|volgende|nästa|następn|далее|следующ|次|下一|다음|[›»→>❯▶]$)/;
const NEXT_MARKUP = /(?:^|[\s_-])next(?:$|[\s_-])|carousel-control right/i;
const SHOWS =
  /^(?:show|view|see|open|expand|display|details|load|zeigen?|voir|afficher|ver|mostrar?|vedi|toon|показать)(?: |$)|anzeigen$|詳細|详情|查看/;

const unfolded = new WeakSet<Element>();
const labels = onceAStep(() => new Map<Element, string>());

function labelled(pattern: RegExp, among: Element[]): Element[] {
  return among.filter((element) => {
    const label =
      labels().get(element) ??
      labelOf(element)
        .toLowerCase()
        .replace(/^[+↓▼\s]+/, '');
    labels().set(element, label);
    return label.length < 50 && pattern.test(label);
  });
}

/** Where the page handles presses further up, anything may be a button. */
function controls(): Element[] {
  const delegates = pageListensFor('click') || pressable.size > 0;
  const likely = '[style*=pointer], a:not([href]), a[rel=next][data-remote]';
  // This matches "more" and "More". A selector that ignores case is several times slower.
  const named = () => findAll('[class*=ore], [id*=ore]');
  return [
    ...buttons(),
    ...(delegates
      ? [...findControls(likely), ...named()].filter((element) => element.children.length <= 2).reverse()
      : []),
  ];
}

/** A link to another page is no control of this one. Those that a script takes over are tried later. */
function onThisPage(elements: Element[]): Element[] {
  return elements.filter((element) => !linkedPage(element));
}

/** A router would replace the page with the link's target, unless that is a further part of the same list. */
function staysInList(element: Element): boolean {
  const url = pageListensFor('popstate') ? linkedPage(element) : undefined;
  const listOf = (path: string) => path.replace(/(?:\/page)?\/\d{1,3}\/?$|\/$/, '');
  return !url || listOf(url.pathname) === listOf(location.pathname);
}

export const tabs: Behaviour = {
  name: 'tabs',
  budget: 100,
  next: pressEachOnce(() => [
    ...findControls(TABS),
    ...buttons().filter((button) => button.matches('.tab, .tabs *, .nav-tabs *')),
  ]),
};

/** A press on an item of a tree often only selects it. The right arrow opens it, or else the icon before it. */
export const trees: Behaviour = {
  name: 'trees',
  budget: 300,
  next() {
    const item = findControls(CLOSED_TREE_ITEM).find((one) => !unfolded.has(one) && one.checkVisibility());
    if (!item) return undefined;
    return () => {
      unfolded.add(item);
      item.focus({ preventScroll: true });
      const before = progress();
      pressKey(item, 'ArrowRight', 39);
      const icon = [item.previousElementSibling, item.firstElementChild].find((one) => one?.textContent?.trim() === '');
      if (icon && item.matches(CLOSED_TREE_ITEM) && progress() === before && canPress(icon)) press(icon);
    };
  },
};

export const accordions: Behaviour = {
  name: 'accordions',
  budget: 200,
  next: pressEachOnce(() =>
    [
      ...findControls(COLLAPSED),
      ...buttons().filter((button) => button.matches('[class*=accordion i], [class*=accordion i] > *')),
    ].filter(staysInList),
  ),
};

export const details: Behaviour = {
  name: 'details',
  budget: 20,
  next() {
    const closed = findControls<HTMLDetailsElement>('details:not([open])').filter((element) => !pressed.has(element));
    if (closed.length === 0) return undefined;
    return () => {
      for (const element of closed) {
        pressed.add(element);
        // `<details>` elements that share a name close each other.
        element.removeAttribute('name');
        const summary = element.querySelector('summary');
        if (summary && canPress(summary)) summary.click();
        else element.open = true;
      }
    };
  },
};

export const loadMore: Behaviour = {
  name: '“load more”',
  budget: 200,
  next: pressWhileProductive(
    () =>
      [
        ...labelled(MORE, controls()),
        ...buttons().filter((button) => button.matches('[class*=load-more i], [class*=loadmore i]')),
      ].filter(staysInList),
    progress,
  ),
};

const slides = new Set<string>();
const isVisitOfRoute = location.hash !== '';
let firstPlace: string | undefined;

/** A carousel goes round, so only a picture or request that is new counts. */
function slidesSeen(): number {
  for (const element of findAll('img, [style*="url("]'))
    slides.add(element.getAttribute('src') ?? element.style.backgroundImage);
  for (const slide of findAll('.active, .current, [class*=slide-active], [aria-current=true]'))
    slides.add(slide.outerHTML.slice(0, 300));
  return slides.size + requests.count;
}

export const carousels: Behaviour = {
  name: 'carousels',
  budget: 100,
  next: pressWhileProductive(() => {
    // A button that led to another page turns pages and not slides. That page gets a visit of its own.
    // Routes that a button leads through are pressed once, in the visit of their document.
    const place = location.pathname + (isVisitOfRoute ? location.hash : '');
    firstPlace ??= place;
    if (place !== firstPlace) return [];
    const all = [...buttons(), ...findControls('[data-slide=next], [data-bs-slide=next]')];
    const marked = all.filter((button) => NEXT_MARKUP.test(`${button.getAttribute('class')} ${button.id}`));
    return onThisPage([...labelled(NEXT, all), ...marked]);
  }, slidesSeen),
};

export const showButtons: Behaviour = {
  name: '“show” buttons',
  budget: 100,
  next: pressEachOnce(() => onThisPage(labelled(SHOWS, buttons()))),
};
