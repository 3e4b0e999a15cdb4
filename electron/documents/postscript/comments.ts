// Reads the comments in which a PostScript file describes itself (the Document Structuring Conventions).
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { likelyEncoding } from '../../markup/decode.ts';

export interface Comments {
  /** The first value of each header comment, by name. */
  header: Map<string, string>;
  pages?: number;
  /** Some programs put the last page first, for printers that stack face up. */
  isReversed: boolean;
}

function unquoted(value: string): string {
  const inner = /^\((.*)\)$/.exec(value)?.[1];
  const unescaped = inner?.replace(/\\([0-7]{1,3}|.)/g, (_, escaped: string) =>
    /[0-7]/.test(escaped) ? String.fromCharCode(Number.parseInt(escaped, 8)) : escaped,
  );
  const bytes = /^<feff[\da-f]+>$/i.test(value)
    ? Buffer.from(value.slice(1, -1), 'hex')
    : Buffer.from(unescaped ?? value, 'latin1');
  return legacyHookDecode(bytes, likelyEncoding(bytes));
}

export function commentsIn(program: Buffer): Comments {
  const header = new Map<string, string>();
  const labels: number[] = [];
  let nesting = 0;
  let isInHeader = true;
  for (const [, name = '', rest = ''] of program.toString('latin1').matchAll(/^%%(\w{1,30}):?(.{0,500})/gm)) {
    const value = rest.trim();
    if (/^(?:Begin|End|Page$)/.test(name)) isInHeader = false;
    // An included figure has comments of its own.
    if (name === 'BeginDocument') nesting++;
    else if (name === 'EndDocument') nesting = Math.max(nesting - 1, 0);
    else if (nesting > 0 || value === '(atend)') continue;
    else if (name === 'Page') labels.push(Number(/^["(]?(\d+)/.exec(value)?.[1]));
    else if (!header.has(name) && (isInHeader || name.startsWith('Page'))) header.set(name, unquoted(value));
  }
  const [count, order] = header.get('Pages')?.split(/\s+/) ?? [];
  const descents = labels.filter((label, at) => label + 1 === labels[at - 1]).length;
  return {
    header,
    pages: labels.length || Number(count) || undefined,
    isReversed: header.get('PageOrder') === 'Descend' || order === '-1' || descents * 2 >= Math.max(labels.length, 1),
  };
}
