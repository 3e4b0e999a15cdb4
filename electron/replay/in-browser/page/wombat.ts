// Describes the parts of wombat that are used, and replaces its methods. Its version is pinned because of them.

export type PageWindow = Window &
  typeof globalThis & {
    /** This is the window that the captured page takes for the top one. */
    __WB_replay_top: PageWindow;
    /** This is the viewer's own window around that one. */
    __WB_top_frame?: Window;
    _wb_wombat?: { local_init(name: string): unknown };
    WB_wombat_location: Location;
  };

/** A page's own wombat serves the blank frames that it makes too, with one instance for each. */
export interface Wombat {
  $wbwindow: PageWindow;
  wb_info: { prefix: string; wombat_ts: string };
  wb_getAttribute: Element['getAttribute'];
  wb_setAttribute: Element['setAttribute'];
  /** The window's real storage. The page's own is forgotten when it is left. */
  __sessionStorage: Storage;

  wombatInit(): unknown;
  initPaths(info: object): void;
  initNewWindowWombat(window: Window): void;
  initDocWriteOpenCloseOverride(): void;
  initOpenOverride(): void;
  initWSOverride(): void;
  initSeededRandom(seed: string): void;
  initCryptoRandom(): void;
  initDateOverride(seconds: string): void;
  overrideSWAccess(window: PageWindow): void;

  /** Returns the real object for a stand-in, and `objToProxy` the reverse. */
  proxyToObj<Value>(value: Value): Value;
  objToProxy<Value>(value: Value): Value;
  rewriteUrl(url: string, isRelative?: boolean, modifier?: string): string;
  resolveRelUrl(url: string, document?: Document): string;
  makeSetLocProp(name: string, ...accessors: unknown[]): (this: object, value: unknown) => void;
  rewriteAttrTarget(target: string): string;
  rewriteStyle(css: string): string;
  rewriteSrcset(value: string): string;
  rewriteHtml(html: string): string;
  rewriteElem(element: Element): boolean;
  rewriteScript(element: HTMLScriptElement): boolean;
  rewriteEvalArg(run: (source: unknown) => unknown, source: unknown): unknown;
  skipWrapScriptBasedOnType(type: string): boolean;
  wrapScriptTextJsProxy(source: string): string;
  blobUrlForIframe(frame: Element, html: string): void;
}

type Method<Name extends keyof Wombat> = Extract<Wombat[Name], (...args: never[]) => unknown>;
type Replacement<Name extends keyof Wombat> = (
  wombat: Wombat,
  args: Parameters<Method<Name>>,
  original: Method<Name>,
) => ReturnType<Method<Name>>;

declare const _WBWombat: { prototype: Record<keyof Wombat, (...args: unknown[]) => unknown> };

/** The build reads the name at each call, and fails if wombat has no such method. */
export function patchWombat<Name extends keyof Wombat>(name: Name, replacement: Replacement<Name>): void {
  const original = _WBWombat.prototype[name];
  _WBWombat.prototype[name] = function (this: Wombat, ...args) {
    const callOriginal = (...given: unknown[]) => Reflect.apply(original, this, given);
    return replacement(this, args as Parameters<Method<Name>>, callOriginal as Method<Name>);
  };
}

/** Reads an attribute as it stands, where `getAttribute` would undo the rewriting. */
export function realAttribute(wombat: Wombat, element: Element | null, name: string): string | null {
  return element && wombat.wb_getAttribute.call(element, name);
}

/** Resolves an address as the browser does in this page: against its address in replay, and in its encoding. */
export function resolveInPage({ $wbwindow }: Wombat, address: string): string {
  const link = Object.assign($wbwindow.document.createElement('a'), { _no_rewrite: true });
  link.href = address;
  return link.href;
}
