// Describes the parts of wombat that are used, and replaces its methods. Its version is pinned because of them.

export type PageWindow = Window & typeof globalThis;

export interface Wombat {
  $wbwindow: PageWindow;
  wombatInit(): unknown;
  initWSOverride(): void;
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
