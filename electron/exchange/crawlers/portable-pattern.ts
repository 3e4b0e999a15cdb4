// Translates users' RE2 patterns into the syntax that JavaScript (Browsertrix) and Java (Heritrix) read alike.
import { escapePattern } from '../../../shared/scope/escape-pattern.ts';
import { patternFinds } from '../../../shared/scope/pattern.ts';

export const NEVER = '(?!)';

const TOKEN = new RegExp(
  [
    /\\Q(?<quoted>.*?)(?:\\E|$)/,
    /\(\?(?<flags>[imsU-]*)(?<reach>[:)])/,
    /(?<group>\((?:\?P?<\w+>)?)/,
    /(?<same>[|.*+?^$)]|\{\d+(?:,\d*)?\}|\\[bB])/,
    /\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]])*\]/,
    /\\(?:[pPx]\{.*?\}|[pP].|x..|[0-7]{1,3}|.)/,
    /./,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gsu',
);

/** An address holds only these characters, since all others are percent-encoded. */
const PRINTABLE = Array.from({ length: 94 }, (_, at) => String.fromCharCode(33 + at));

function classOf(characters: string[]): string {
  const all = characters.map((character) => character.replace(/[\\[\]^&-]/, '\\$&')).join('');
  return all
    .replace('0123456789', '0-9')
    .replace(/A[A-Z]{24}Z/, 'A-Z')
    .replace(/a[a-z]{24}z/, 'a-z');
}

/** Rewrites a token as a character class, by testing it with RE2 on every printable character. */
function oneCharacter(token: string, ignoresCase: boolean): string {
  const found = PRINTABLE.filter((character) => patternFinds(`${ignoresCase ? '(?i)' : ''}${token}`, character));
  const others = PRINTABLE.filter((character) => !found.includes(character));
  if (found.length === 0) return '[^!-~]';
  if (found.length === 1) return escapePattern(found.join(''));
  if (others.length === 0) return '.';
  return found.length <= others.length ? `[${classOf(found)}]` : `[^${classOf(others)}]`;
}

/** `pattern` must be valid RE2. */
export function portablePattern(pattern: string): string {
  /** The stack has an entry for each open group. */
  const ignoresCase = [false];
  let result = '';
  for (const { 0: token, groups = {} } of pattern.matchAll(TOKEN)) {
    const { quoted, flags, reach, group, same } = groups;
    const now = ignoresCase.at(-1) ?? false;
    if (flags !== undefined) {
      if (reach === ')') ignoresCase.pop();
      else result += '(?:';
      ignoresCase.push(flags.includes('i') ? !/-.*i/.test(flags) : now);
    } else if (group) {
      ignoresCase.push(now);
      result += '(?:';
    } else if (same) {
      if (same === ')') ignoresCase.pop();
      result += same;
    } else if (quoted !== undefined) {
      result += Array.from(quoted, (character) => oneCharacter(escapePattern(character), now)).join('');
    } else {
      result += { '\\A': '^', '\\z': '$' }[token] ?? oneCharacter(token, now);
    }
  }
  // RE2 lets an anchor be repeated, and JavaScript does not.
  return result.replace(/\\[^bB]|\[(?:\\.|[^\]])*\]|([$^]|\\[bB])(?=[*+?{])/g, (all, anchor) =>
    anchor ? `(?:${all})` : all,
  );
}
