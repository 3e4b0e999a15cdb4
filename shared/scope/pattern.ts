// Users' regular expressions run in an engine whose time is linear in the address, so none can run away.
import { RE2JS } from 're2js';
import { messageOf } from '../problem.ts';

const MAX_STEPS = 5000;
const KEPT = 2000;

const compiled = new Map<string, RE2JS>();

function compile(pattern: string): RE2JS {
  const known = compiled.get(pattern) ?? RE2JS.compile(pattern);
  if (compiled.size >= KEPT) compiled.clear();
  compiled.set(pattern, known);
  return known;
}

/** Returns why the expression cannot be used, or undefined if it can. */
export function patternFault(pattern: string): string | undefined {
  try {
    return compile(pattern).programSize() > MAX_STEPS
      ? `The expression “${pattern}” repeats too much. Use * or + instead of large counts.`
      : undefined;
  } catch (error) {
    const cause = /\(\?<?[=!]|\\[1-9]/.test(pattern)
      ? 'looking ahead, looking behind and back-references are not supported. Use a second rule instead'
      : messageOf(error).replace(/^error parsing regexp: |: `.*`$/g, '');
    return `The expression “${pattern}” cannot be read: ${cause}.`;
  }
}

export function patternFinds(pattern: string, text: string): boolean {
  return compile(pattern).matcher(text).find();
}
