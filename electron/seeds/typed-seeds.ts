import type { Refusal } from '../../shared/api/seeds.ts';
import { Problem } from '../../shared/problem.ts';
import { parseSeedAddress } from '../../shared/sheet/passwords.ts';

/** Reads one address a line. Empty lines and `#` comments are passed over, and a bad line stops no other. */
export function parseSeeds(lines: string[]): { urls: string[]; refused: Refusal[] } {
  const urls = new Set<string>();
  const refused: Refusal[] = [];
  for (const line of lines.map((text) => text.trim()).filter((text) => text !== '' && !text.startsWith('#'))) {
    try {
      urls.add(parseSeedAddress(line).href);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      refused.push({ text: line, reason: error.message });
    }
  }
  return { urls: [...urls], refused };
}
