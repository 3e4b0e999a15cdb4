/** Keeps a result until the page next gets to run, since every behaviour asks the same of it in one step. */
export function onceAStep<Result>(compute: () => Result): () => Result {
  let kept: { result: Result } | undefined;
  return () => {
    if (!kept) queueMicrotask(() => (kept = undefined));
    kept ??= { result: compute() };
    return kept.result;
  };
}
