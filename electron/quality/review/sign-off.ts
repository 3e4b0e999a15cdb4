import type { Judgement } from '../../../shared/api/sign-off.ts';
import { grouped } from '../../../shared/grouped.ts';
import type { Findings } from '../findings/findings.ts';
import type { Reviews } from './reviews.ts';

/** Signs off seeds, and saves their present findings with each. A null judgement takes the sign-offs back. */
export function signOffSeeds(findings: Findings, reviews: Reviews, seeds: string[], judgement: Judgement | null): void {
  const capture = findings.assessed.id;
  findings.assessed.record.folder.checkSeeds(seeds);
  const bySeed = grouped(findings.all, ({ seed }) => seed);
  const at = new Date().toISOString();
  const signed = seeds.map((seed) => {
    const titles = bySeed.get(seed)?.map(({ title }) => title) ?? [];
    return [seed, judgement && { ...judgement, capture, seed, at, findings: titles }] as const;
  });
  reviews.sign(capture, new Map(signed));
}
