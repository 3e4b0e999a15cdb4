// Follows the links and forms that the sandbox would stop, and keeps back those that would wreck the frame.
import { addressFor, isForAnotherProgram, isInReach, navigate, reportUnfollowed, windowNamed } from './targets.ts';
import { patchWombat, realAttribute, resolveInPage, type Wombat } from './wombat.ts';

interface NavigateEvent extends Event {
  destination: { url: string };
}

/** Runs `act` after the page's own listeners, unless one of them has prevented the default. */
function beforeDefault(event: Event, act: () => void): void {
  const path = event.composedPath();
  const ended = new AbortController();
  const listener = (heard: Event) => {
    const isLast = heard.cancelBubble || !heard.bubbles || heard.currentTarget === path.at(-1);
    if (heard === event && isLast && !event.defaultPrevented) act();
  };
  for (const target of path) target.addEventListener(event.type, listener, { signal: ended.signal });
  setTimeout(() => ended.abort());
}

function targetOf(wombat: Wombat, element: Element): string {
  const base = wombat.$wbwindow.document.querySelector('base[target]');
  return element.getAttribute('target') || base?.getAttribute('target') || '';
}

function followLink(wombat: Wombat, link: Element, event: Event): void {
  const url = resolveInPage(
    wombat,
    realAttribute(wombat, link, 'href') ?? realAttribute(wombat, link, 'xlink:href') ?? '',
  );
  const name = targetOf(wombat, link);
  if (isInReach(wombat, name) && !isForAnotherProgram(url)) return;
  event.preventDefault();
  const target = windowNamed(wombat, name);
  // A script's link with a new window as its target is meant to act on its own page.
  navigate(wombat, target ?? (url.startsWith('javascript:') ? wombat.$wbwindow : undefined), url);
}

/** Sends a copy of the form from the top page, which may reach every frame. Returns false if that is not needed. */
function submitFromTop(wombat: Wombat, form: HTMLFormElement, submitter: HTMLElement | null): boolean {
  const page = wombat.$wbwindow;
  const setting = (name: string) =>
    realAttribute(wombat, submitter, `form${name}`) ?? realAttribute(wombat, form, name);
  const name = setting('target') || targetOf(wombat, form);
  const action = setting('action') ? resolveInPage(wombat, setting('action') ?? '') : page.location.href;
  if (isForAnotherProgram(action)) {
    reportUnfollowed(wombat, action);
    return true;
  }
  if (isInReach(wombat, name) || setting('method')?.toLowerCase() === 'dialog') return false;

  const top = page.__WB_replay_top;
  const target = windowNamed(wombat, name) ?? top;
  if (target !== top) target.name ||= `frame-${performance.now()}`;
  const copy = Object.assign(top.document.createElement('form'), {
    action: addressFor(wombat, target, action),
    method: setting('method') ?? 'get',
    enctype: setting('enctype') ?? '',
    acceptCharset: setting('accept-charset') ?? page.document.characterSet,
    target: target === top ? '_self' : target.name,
  });
  const entries = new page.FormData(form, submitter);
  copy.addEventListener('formdata', ({ formData }) => entries.forEach((value, field) => formData.append(field, value)));
  top.document.documentElement.append(copy);
  copy.submit();
  copy.remove();
  return true;
}

/** Catches what the rewriting missed, such as `location.href = 'mailto:…'` or a refresh that a script has written. */
function guardNavigation(wombat: Wombat, event: NavigateEvent): void {
  const { url } = event.destination;
  const leavesReplay = url.startsWith('http') && !url.startsWith(`${new URL(wombat.wb_info.prefix).origin}/`);
  if (!event.cancelable || !(leavesReplay || isForAnotherProgram(url))) return;
  event.preventDefault();
  navigate(wombat, wombat.$wbwindow, url);
}

function isLink(target: EventTarget): target is Element {
  const element = target as Partial<Element>;
  return /^(?:a|area)$/.test(element.localName ?? '') && Boolean(element.matches?.('[*|href]'));
}

function onClick(wombat: Wombat, event: Event): void {
  const link = event.composedPath().find(isLink);
  if (link) beforeDefault(event, () => followLink(wombat, link, event));
}

export function watchLinks(wombat: Wombat, signal: AbortSignal): void {
  const page = wombat.$wbwindow;
  const onSubmit = (event: SubmitEvent) =>
    beforeDefault(event, () => {
      const isSent = event.isTrusted && submitFromTop(wombat, event.target as HTMLFormElement, event.submitter);
      if (isSent) event.preventDefault();
    });
  page.addEventListener('click', (event) => onClick(wombat, event), { capture: true, signal });
  page.addEventListener('submit', onSubmit, { capture: true, signal });
  const { navigation } = page as { navigation?: EventTarget };
  navigation?.addEventListener('navigate', (event) => guardNavigation(wombat, event as NavigateEvent), { signal });
}

function overrideOpeners(wombat: Wombat): void {
  const page = wombat.$wbwindow;
  const submit = Reflect.get(page.HTMLFormElement.prototype, 'submit');
  page.HTMLFormElement.prototype.submit = function () {
    if (!submitFromTop(wombat, this, null)) submit.call(this);
  };
  // The window never hears a click on a link that is not in the document.
  const click = Reflect.get(page.HTMLElement.prototype, 'click');
  page.HTMLElement.prototype.click = function () {
    if (!this.isConnected)
      this.addEventListener('click', (event) => onClick(wombat, event), { capture: true, once: true });
    click.call(this);
  };
  page.open = (url, name) => {
    const target = windowNamed(wombat, String(name || '_blank'));
    // Browsers block a pop-up that no reader asked for, and here it would replace the page.
    if (!target && page.navigator.userActivation?.isActive === false) return null;
    if (url && url !== 'about:blank') navigate(wombat, target, resolveInPage(wombat, wombat.rewriteUrl(String(url))));
    return wombat.objToProxy(target ?? page.__WB_replay_top);
  };
}

export function mendLinks(): void {
  patchWombat('rewriteAttrTarget', (_, [target]) => target);
  patchWombat('initOpenOverride', overrideOpeners);
}
