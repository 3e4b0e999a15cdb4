import { Problem } from '../problem.ts';
import { masked, parseAddress } from '../url/address.ts';

/** Takes `user:password@` out of every address in a text. */
export function withoutAccounts(text: string): string {
  if (!text.includes('@')) return text;
  return text.replace(/(:\/\/)[^\s/:]*:[^\s/]*@/g, '$1').replace(/^(?!mailto:)[^\s/:@]+:[^\s/]+@(?=[\w-]+\.\S+$)/i, '');
}

/** Works like `parseAddress`, but its errors never repeat what could be a password. */
export function parseSeedAddress(text: string): URL {
  try {
    // The URL parser drops tabs and line breaks, which would join two hosts into one.
    return parseAddress(text.replace(/[\t\r\n]+/g, ' '));
  } catch (error) {
    if (!(error instanceof Problem) || masked(text) === text) throw error;
    throw new Problem(
      `“${masked(text).slice(0, 200)}” is not a web address. Write it like “https://user:password@example.org/”.`,
    );
  }
}
