// Shows what an <object> or <embed> holds. Their own requests never reach a service worker, and the policy forbids them.
import { prepareFrame } from './frames.ts';
import { patchWombat, realAttribute, resolveInPage, type Wombat } from './wombat.ts';

const FRAMED_TYPE =
  /^(?:text\/|audio\/(?:mpeg|mp4|ogg|wav|webm)|video\/(?:mp4|ogg|webm)|application\/(?:pdf|(?:xhtml\+)?xml))/;
const LOOK = ['id', 'class', 'style', 'name', 'title', 'width', 'height', 'align', 'hidden'];

type Embedding = HTMLObjectElement | HTMLEmbedElement;
type View = HTMLIFrameElement | HTMLImageElement;

function addressOf(wombat: Wombat, element: Element): string | null {
  return realAttribute(wombat, element, element.localName === 'object' ? 'data' : 'src');
}

/** Returns undefined for a missing file or a plug-in's, so that the element shows its fallback. */
async function viewOf(wombat: Wombat, element: Embedding, address: string): Promise<View | undefined> {
  const page = wombat.$wbwindow;
  const url = resolveInPage(wombat, wombat.rewriteUrl(address));
  const { ok, headers } = await page.fetch(url, { method: url.startsWith('http') ? 'HEAD' : 'GET' });
  const type = headers.get('content-type')?.toLowerCase() ?? (element.type || 'text/html');
  // A drawing may have links and scripts, but only as a picture does it take its own size.
  const isFramed = type.startsWith('image/svg') ? Boolean(element.width && element.height) : FRAMED_TYPE.test(type);
  if (!ok || !(isFramed || type.startsWith('image/'))) return undefined;
  const view = page.document.createElement(isFramed ? 'iframe' : 'img');
  wombat.wb_setAttribute.call(view, 'src', isFramed ? url.replace(/(\/\d*)[a-z]+_\//, '$1if_/') : url);
  if (isFramed) view.setAttribute('frameborder', '0');
  view.addEventListener('load', () => element.dispatchEvent(new Event('load')));
  return view;
}

/** The view becomes the object's fallback, so the page's styles and scripts still find the object. */
function showInObject(wombat: Wombat, object: HTMLObjectElement, view: View): void {
  view.style.cssText = 'display: block; width: 100%; height: 100%; margin: 0; padding: 0; border: 0';
  if (object.name) view.setAttribute('name', object.name);
  if (wombat.$wbwindow.getComputedStyle(object).display === 'inline') object.style.display = 'inline-block';
  object.replaceChildren(...object.querySelectorAll(':scope > param'), view);
  for (const name of ['contentDocument', 'contentWindow']) {
    Object.defineProperty(object, name, { configurable: true, get: () => Reflect.get(view, name) ?? null });
  }
}

/** An <embed> shows no children, so the view takes its look and stands beside it. */
function showBesideEmbed(wombat: Wombat, embed: HTMLEmbedElement, view: View, look: Element): void {
  for (const name of LOOK.filter((name) => look.hasAttribute(name))) {
    wombat.wb_setAttribute.call(view, name, look.getAttribute(name) ?? '');
  }
  embed.style.setProperty('display', 'none', 'important');
  embed.after(view);
}

export function watchEmbedded(wombat: Wombat): void {
  const { document } = wombat.$wbwindow;
  const shown = new Map<Embedding, { address: string; view?: View }>();

  async function show(element: Embedding, address: string): Promise<void> {
    const earlier = shown.get(element)?.view;
    const entry = { address, view: earlier };
    shown.set(element, entry);
    const view = await viewOf(wombat, element, address).catch(() => undefined);
    if (shown.get(element) !== entry) return;
    earlier?.remove();
    entry.view = view;
    if (!view) return;
    if (element.localName === 'object') showInObject(wombat, element as HTMLObjectElement, view);
    else showBesideEmbed(wombat, element as HTMLEmbedElement, view, earlier ?? element);
  }

  function update(): void {
    for (const [element, { view }] of shown) {
      if (element.isConnected) continue;
      view?.remove();
      shown.delete(element);
    }
    for (const element of document.querySelectorAll<Embedding | HTMLIFrameElement>('object, embed, iframe, frame')) {
      const address = addressOf(wombat, element);
      if (element.localName.endsWith('frame')) prepareFrame(wombat, element as HTMLIFrameElement);
      else if (address && address !== shown.get(element as Embedding)?.address)
        void show(element as Embedding, address);
    }
  }

  new MutationObserver(update).observe(document, { childList: true, subtree: true, attributeFilter: ['data', 'src'] });
}

/** wombat would swap some of these elements for others, behind the back of the script that made them. */
export function keepEmbedded(): void {
  patchWombat(
    'rewriteElem',
    (_, [element], original) => !/^(?:object|embed)$/.test(element?.localName) && original(element),
  );
}
