/** Runs `wrapper` in place of a method, which keeps its name, its length and its look of native code. */
export function wrap<Owner extends object, Name extends keyof Owner>(
  owner: Owner | undefined,
  name: Name,
  wrapper: (proceed: (...args: unknown[]) => unknown, args: unknown[], self: unknown) => unknown,
): void {
  const original = owner?.[name];
  if (!owner || typeof original !== 'function') return;
  owner[name] = new Proxy(original, {
    apply: (target, self, args: unknown[]) => wrapper((...given) => Reflect.apply(target, self, given), args, self),
  });
}

/** Tells `observe` of each use of a constructor. It may change the arguments. `onMade` gets the new object. */
export function wrapConstructor(
  name: 'Worker' | 'SharedWorker' | 'IntersectionObserver' | 'Date',
  observe: (args: unknown[]) => void,
  onMade?: (made: object) => void,
): void {
  const owner = globalThis as unknown as Record<string, (new (...args: unknown[]) => object) | undefined>;
  const original = owner[name];
  if (!original) return;
  owner[name] = new Proxy(original, {
    construct(target, args: unknown[], newTarget) {
      observe(args);
      const made = Reflect.construct(target, args, newTarget) as object;
      onMade?.(made);
      return made;
    },
  });
}

/** Tells `observe` on which object a property is set, and to what. */
export function observeSetter(
  prototype: object,
  name: string,
  observe: (target: unknown, value: unknown) => void,
): void {
  const property = Object.getOwnPropertyDescriptor(prototype, name);
  wrap(property, 'set', (proceed, args, target) => {
    observe(target, args[0]);
    return proceed(...args);
  });
  if (property) Object.defineProperty(prototype, name, property);
}

/** Tells `observe` each value that is read from a property. */
export function observeGetter(owner: object, name: string, observe: (value: unknown) => void): void {
  const property = Object.getOwnPropertyDescriptor(owner, name);
  wrap(property, 'get', (proceed) => {
    const value = proceed();
    observe(value);
    return value;
  });
  if (property) Object.defineProperty(owner, name, property);
}
