import type { Judgement } from '../../../shared/api/sign-off.ts';
import { grouped } from '../../../shared/grouped.ts';
import { Problem } from '../../../shared/problem.ts';
import type { Findings } from '../findings/findings.ts';
import type { Reviews } from './reviews.ts';

/** Keeps with each seed's sign-off the findings that it was given in the face of. No judgement takes it back. */
export function signOffSeeds(findings: Findings, reviews: Reviews, seeds: string[], judgement: Judgement | null): void {
  const capture = findings.assessed.id;
  const known = new Set(findings.assessed.seeds);
  const stranger = seeds.find((seed) => !known.has(seed));
  if (stranger !== undefined) throw new Problem(`${stranger} is not a seed of this capture. Name one of its own.`);
  const bySeed = grouped(findings.all, ({ seed }) => seed);
  const at = new Date().toISOString();
  const signed = seeds.map((seed) => {
    const titles = bySeed.get(seed)?.map(({ title }) => title) ?? [];
    return [seed, judgement && { ...judgement, capture, seed, at, findings: titles }] as const;
  });
  reviews.sign(capture, new Map(signed));
}
