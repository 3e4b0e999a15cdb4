import { type Mention, mentionsOf } from './reference.ts';

const STRING = String.raw`"((?:[^"\\\n]|\\[^]){0,8192})"|'((?:[^'\\\n]|\\[^]){0,8192})'`;
const TOKEN = new RegExp(
  String.raw`/\*[^]*?(?:\*/|$)|${STRING}|url\(\s*((?:[^\s"'()\\]|\\[\da-f]{1,6}\s|\\.){1,8192})\s*\)|["']data:[^"']*["']|(@import|@namespace|[\w-]{0,40}\(|[);{}])`,
  'gi',
);
const TAKES_ADDRESS = /^(?:url|src|(?:-webkit-)?image-set|image)\($/;

function withoutEscapes(text: string): string {
  return text.replace(/\\(?:([\da-f]{1,6})\s?|\n|(.))/gi, (_whole, hex?: string, literal?: string) => {
    return hex ? String.fromCodePoint(Math.min(Number.parseInt(hex, 16), 0x10ffff)) : (literal ?? '');
  });
}

/** Finds every address in a style sheet, also in rules that no element or medium uses at capture time. */
export function cssMentions(css: string): Mention[] {
  if (!/url\(|@import|image(?:-set)?\(/i.test(css)) return [];
  const found: string[] = [];
  const functions: string[] = [];
  let rule = '';
  for (const [, doubleQuoted, singleQuoted, bare, mark] of css.matchAll(TOKEN)) {
    if (mark?.startsWith('@')) rule = mark.toLowerCase();
    else if (mark?.endsWith('(')) functions.push(mark.toLowerCase());
    else if (mark === ')') functions.pop();
    else if (mark) [rule, functions.length] = ['', 0];

    const quoted = doubleQuoted ?? singleQuoted;
    const inside = functions.at(-1);
    const isAddress = inside === undefined ? rule === '@import' : TAKES_ADDRESS.test(inside);
    const text = bare ?? (isAddress ? quoted : undefined);
    if (text && rule !== '@namespace') found.push(withoutEscapes(text));
  }
  return mentionsOf('embed', found);
}
