// Consent banners are hidden, not answered: the archive consents to nothing on anyone's behalf.
const CONSENT =
  /cookie|consent|gdpr|dsgvo|privacy (?:choices|settings|preferences)|your privacy|datenschutz|vie privée|privacidad|kakor|ciasteczk|evästei|куки|クッキー|쿠키/i;
const VENDOR = /cookie|consent|gdpr|onetrust|didomi|usercentrics|truste|sp_message|qc-cmp|cmpbox/i;
const MAX_BANNER_TEXT = 5000;

/** Finds the elements that float above the page, by sampling a grid of points. */
function overlays(): Set<Element> {
  const found = new Set<Element>(document.querySelectorAll('dialog[open]'));
  const seen = new Set<Element>();
  for (const x of [0.1, 0.5, 0.9]) {
    for (const y of [0.03, 0.5, 0.85, 0.97]) {
      let element = document.elementFromPoint(innerWidth * x, innerHeight * y);
      for (; element && element !== document.body && !seen.has(element); element = element.parentElement) {
        seen.add(element);
        if (element.shadowRoot || /fixed|sticky/.test(getComputedStyle(element).position)) found.add(element);
      }
    }
  }
  return found;
}

function textOf(element: Element): string {
  const parts = element.shadowRoot ? [...element.shadowRoot.children] : [element];
  return parts
    .map((part) => (part instanceof HTMLElement && part.checkVisibility() ? part.innerText : ''))
    .join(' ')
    .trim();
}

function isBanner(element: Element): boolean {
  if (element.querySelector('main, article, nav')) return false;
  if (VENDOR.test(`${element.id} ${element.getAttribute('class')}`)) return true;
  const text = textOf(element);
  const asks = (element.shadowRoot ?? element).querySelector('button, a, input, [role=button], [onclick]') !== null;
  return asks && text.length < MAX_BANNER_TEXT && CONSENT.test(text);
}

function isBackdrop(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return (
    width >= innerWidth * 0.95 &&
    height >= innerHeight * 0.95 &&
    element.children.length === 0 &&
    textOf(element) === ''
  );
}

function hide(element: Element): void {
  if (element instanceof HTMLElement) element.style.setProperty('display', 'none', 'important');
}

export function hideConsent(pageText: string): void {
  const applies =
    CONSENT.test(pageText) ||
    document.querySelector('body > [id*=consent i], body > [id*=usercentrics], body > [id*=sp_message]');
  if (!applies) return;
  const banners = [...overlays()].filter(isBanner);
  if (banners.length === 0) return;
  banners.forEach(hide);
  [...overlays()].filter((element) => isBackdrop(element) || isBanner(element)).forEach(hide);
  // Banners lock the page behind them.
  for (const root of [document.documentElement, document.body]) {
    if (getComputedStyle(root).overflowY === 'hidden') root.style.setProperty('overflow-y', 'visible', 'important');
  }
}
