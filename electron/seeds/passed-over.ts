import type { PassedSeed, Seed } from '../../shared/api/seeds.ts';
import { Problem } from '../../shared/problem.ts';
import { describePassedOver } from '../../shared/sheet/permission.ts';
import type { SeedStore } from './seed-store.ts';

export function passedOverAmong(store: SeedStore, urls: string[]): PassedSeed[] {
  return urls.flatMap((url) => {
    const why = store.passedOver(url);
    return why ? { url, why } : [];
  });
}

function nothingCaptured(passed: PassedSeed[]): Problem {
  return new Problem(
    `Nothing was captured. ${describePassedOver(passed)} Change Permission or Paused under Seeds first.`,
  );
}

export function checkNotPassedOver(store: SeedStore, url: string): void {
  const passed = passedOverAmong(store, [url]);
  if (passed.length > 0) throw nothingCaptured(passed);
}

/** Returns the seeds that may be captured, and those that may not. Throws if none may. */
export function seedsToCapture(store: SeedStore, urls: string[]): { seeds: Seed[]; passed: PassedSeed[] } {
  const all = store.getAll(urls);
  const passed = passedOverAmong(
    store,
    all.map(({ url }) => url),
  );
  const left = new Set(passed.map(({ url }) => url));
  if (left.size > 0 && left.size === all.length) throw nothingCaptured(passed);
  return { seeds: all.filter(({ url }) => !left.has(url)), passed };
}
