import type { SeedRow } from '../api/seeds.ts';

/** Returns every address by which a crawl may name the seed, the present one first. */
export function addressesOf({ url, formerUrls = [] }: Pick<SeedRow, 'url' | 'formerUrls'>): string[] {
  return [url, ...formerUrls];
}

/** Returns the row with these former addresses, each once and without its present one. */
export function withFormerUrls({ formerUrls: _earlier, ...row }: SeedRow, urls: string[]): SeedRow {
  const formerUrls = [...new Set(urls)].filter((url) => url !== row.url);
  return formerUrls.length > 0 ? { ...row, formerUrls } : row;
}

export function describeFormer(former: string, present: string): string {
  return `${former} is a former address of ${present}. To make it a seed of its own, release it in that seed’s settings.`;
}
