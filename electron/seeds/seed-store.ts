import { type Refusal, type Seed, type SeedSettings, seed } from '../../shared/api/seeds.ts';
import { Problem } from '../../shared/problem.ts';
import { hidePassword, parseAddress } from '../../shared/url/address.ts';
import type { Journal } from '../archive/journal.ts';

/** Reads one address a line. Empty lines and `#` comments are passed over, and a bad line stops no other. */
export function parseSeeds(lines: string[], settings: SeedSettings): { seeds: Seed[]; refused: Refusal[] } {
  const seeds = new Map<string, Seed>();
  const refused: Refusal[] = [];
  for (const line of lines.map((text) => text.trim()).filter((text) => text !== '' && !text.startsWith('#'))) {
    try {
      const url = parseAddress(line);
      if (url.username || url.password) {
        throw new Problem(`“${hidePassword(line)}” holds a user name. Stillweb cannot capture behind a log-in yet.`);
      }
      seeds.set(url.href, { url: url.href, settings });
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      refused.push({ text: line, reason: error.message });
    }
  }
  return { seeds: [...seeds.values()], refused };
}

/** The archive's seeds, as its journal has them. A seed is known by its address. */
export class SeedStore {
  private readonly seeds = new Map<string, Seed>();

  constructor(private readonly journal: Journal) {
    for (const { kind, key, value } of journal.read()) {
      if (kind !== 'seed') continue;
      if (value === null) this.seeds.delete(key);
      else this.seeds.set(key, seed.parse(value));
    }
  }

  list(): Seed[] {
    return [...this.seeds.values()];
  }

  get(url: string): Seed {
    const found = this.seeds.get(url);
    if (!found) throw new Problem(`${url} is not a seed of this archive. Add it first.`);
    return found;
  }

  /** A seed that is there already takes the new settings. */
  put(seeds: Seed[]): void {
    const changed = seeds.filter((one) => JSON.stringify(one) !== JSON.stringify(this.seeds.get(one.url)));
    this.journal.append(
      changed.map((value) => ({ kind: 'seed', key: value.url, value, replaced: this.seeds.get(value.url) ?? null })),
    );
    for (const one of changed) this.seeds.set(one.url, one);
  }

  remove(url: string): void {
    this.journal.append([{ kind: 'seed', key: url, value: null, replaced: this.get(url) }]);
    this.seeds.delete(url);
  }
}
