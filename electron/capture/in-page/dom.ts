// Collects the page's markup as scripts have made it, shadow trees included.
import { onceAStep } from './once-a-step.ts';
import { wrap } from './wrap.ts';

const MAX_HTML = 50_000_000;

/** These select the elements that can refer to something. The first kind is kept with its content. */
const WITH_CONTENT = 'a, form, select, style, [onclick]';
const REFERRING = `${WITH_CONTENT}, [href], [src], [srcset], [data-src], [data-href], [style*="url("], [background], video, object, param, meta, image, use`;

const shadowRoots = new Set<ShadowRoot>();
const changes: string[] = [];
let size = 0;
let observer: MutationObserver | undefined;

/** Counts the different things that scripts have added, and how often they pointed an element at an address. */
export const growth = { nodes: 0, addresses: 0 };
const added = new Set<string>();

/** Tells added nodes apart by their text and first address, since generated IDs differ each time. */
function noteAdded(node: Node): void {
  const element = node instanceof Element ? node : undefined;
  const referring = element?.matches('[src], [href]') ? element : element?.querySelector('[src], [href]');
  if (referring) growth.addresses++;
  const text = node.textContent ?? '';
  const address = referring?.getAttribute('src') ?? referring?.getAttribute('href');
  growth.nodes = added.add(`${address?.slice(-200)} ${text.slice(0, 200)} ${text.slice(200).slice(-100)}`).size;
}

function keep(html: string): void {
  size += html.length;
  if (size < MAX_HTML) changes.push(html);
}

function keepChanges(records: MutationRecord[]): void {
  for (const { type, target, addedNodes, attributeName } of records) {
    if (type === 'attributes' && target instanceof Element) {
      const value = attributeName && target.getAttribute(attributeName);
      if (!value || (attributeName === 'style' && !value.includes('url('))) continue;
      growth.addresses++;
      keep(emptyCopy(target));
    }
    for (const node of addedNodes) {
      noteAdded(node);
      // An option means nothing without its form.
      if (node instanceof Element)
        keep((node.matches('option, select') ? (node.closest('form') ?? node) : node).outerHTML);
    }
  }
}

/** Copies an element's tag as text, since a cloned image would be fetched. */
function emptyCopy({ localName, attributes }: Element): string {
  const quote = (value: string) => value.replaceAll('&', '&amp;').replaceAll('"', '&quot;');
  return `<${localName} ${Array.from(attributes, ({ name, value }) => `${name}="${quote(value)}"`).join(' ')}></${localName}>`;
}

/** Keeps only the referring elements, since the engine has read most markup from the stored bytes. */
function keepReferring(root: ParentNode): void {
  const targets = new Set<string>();
  for (const element of root.querySelectorAll(REFERRING)) {
    // Of an index's many links to places on one page, one will do.
    const target = element.localName === 'a' ? element.getAttribute('href')?.match(/^([^#]*)#[^/!]/)?.[1] : undefined;
    if (target !== undefined && targets.has(target)) continue;
    if (target !== undefined) targets.add(target);
    keep(element.matches(WITH_CONTENT) ? element.outerHTML : emptyCopy(element));
  }
}

function observe(root: Node): void {
  const attributeFilter = ['href', 'src', 'srcset', 'poster', 'style', 'data'];
  observer?.observe(root, { subtree: true, childList: true, attributeFilter });
}

/** Rules that scripts insert are in no element's text. */
function insertedRules(root: Document | ShadowRoot): string {
  const sheets = [...root.styleSheets].filter((sheet) => !sheet.href && !sheet.ownerNode?.textContent);
  const rules = [...sheets, ...root.adoptedStyleSheets].flatMap((sheet) => [...sheet.cssRules]);
  return `<style>${rules.map((rule) => rule.cssText).join('')}</style>`;
}

export function watchShadowRoots(): void {
  wrap(Element.prototype, 'attachShadow', (proceed, args) => {
    const root = proceed(...args) as ShadowRoot;
    shadowRoots.add(root);
    observe(root);
    return root;
  });
}

/** Keeps the page as it is now, and from then on all that is added, since a long list drops what scrolls away. */
export function startCollecting(): void {
  if (observer) return;
  observer = new MutationObserver(keepChanges);
  for (const root of [document, ...shadowRoots]) {
    keepReferring(root);
    keep(insertedRules(root));
    observe(root);
  }
}

export function takeCollected(): string {
  startCollecting();
  keepChanges(observer?.takeRecords() ?? []);
  return changes.splice(0).join('');
}

/** Returns a function that drops all that is collected from now on. */
export function markCollected(): () => void {
  keepChanges(observer?.takeRecords() ?? []);
  const { length } = changes;
  return () => {
    observer?.takeRecords();
    changes.splice(length);
  };
}

export function stopCollecting(): void {
  observer?.disconnect();
}

/** Matches all that any behaviour can select. One pass over a long page saves most of their cost. */
const OF_INTEREST = `button, details, iframe, select, img, input, a:not([href]), a[href="#"], a[href^="javascript:" i], [role], [onclick], [onscroll],
  [aria-expanded], [data-toggle], [data-bs-toggle], [data-tab], [data-slide], [data-bs-slide], [data-href], [data-url], [data-remote], [style]`;

const shortlist = onceAStep(() => findAll<Element>(OF_INTEREST));

export function findAll<Found extends Element = HTMLElement>(selector: string): Found[] {
  return [document, ...shadowRoots].flatMap((root) => [...root.querySelectorAll<Found>(selector)]);
}

/** Works like `findAll` for one tag, which the browser finds several times faster than a list of selectors. */
export function findByTag<Tag extends keyof HTMLElementTagNameMap>(tag: Tag): HTMLElementTagNameMap[Tag][] {
  return findAll<HTMLElementTagNameMap[Tag]>(tag);
}

/** Works like `findAll`, for selectors that match only elements in `OF_INTEREST`. */
export function findControls<Found extends Element = HTMLElement>(selector: string): Found[] {
  return shortlist().filter((element) => element.matches(selector)) as Found[];
}
