import type { Judgement } from '../../../shared/api/sign-off.ts';
import { grouped } from '../../../shared/grouped.ts';
import { Problem } from '../../../shared/problem.ts';
import type { Findings } from '../findings/findings.ts';
import type { Reviews } from './reviews.ts';

/** Signs off seeds, and saves their present findings with each. A null judgement takes the sign-offs back. */
export function signOffSeeds(findings: Findings, reviews: Reviews, seeds: string[], judgement: Judgement | null): void {
  const capture = findings.assessed.id;
  const known = new Set(findings.assessed.seeds);
  const unknown = seeds.find((seed) => !known.has(seed));
  if (unknown !== undefined) throw new Problem(`${unknown} is not a seed of this capture. Name one of its own.`);
  const bySeed = grouped(findings.all, ({ seed }) => seed);
  const at = new Date().toISOString();
  const signed = seeds.map((seed) => {
    const titles = bySeed.get(seed)?.map(({ title }) => title) ?? [];
    return [seed, judgement && { ...judgement, capture, seed, at, findings: titles }] as const;
  });
  reviews.sign(capture, new Map(signed));
}
