import { createContext, runInContext } from 'node:vm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resolveUnescaped } from './address.ts';
import { rewriteMarkup } from './markup.ts';
import { rewriteScript } from './script.ts';

const SEEDED = { seed: 16, numRuns: 300 };
const joined = (parts, separator) =>
  fc.array(fc.constantFrom(...parts), { maxLength: 12 }).map((all) => all.join(separator));

const MARKUP = joined(
  [
    '<img src="a>b">',
    "<A HREF='x' title=y>",
    '<br/>',
    '<!-- <img src=c> -->',
    '<script>a<b; "<img src=d>"</script>',
    '<style>p{}</style>',
    '<textarea><img src=e></textarea>',
    '</a>',
    'a < b',
    '&amp;',
  ],
  '',
);
const marking = {
  startTag: ({ attrs }) => attrs.forEach((attribute) => (attribute.value += '!')),
  content: (text) => `[${text}]`,
};

test('markup in which nothing is changed stays as it is', () => {
  fc.assert(
    fc.property(
      fc.oneof(MARKUP, joined([...'<>!-="\' /ab?['.split(''), 'script'], '')),
      fc.boolean(),
      (markup, isXml) => {
        const { done, rest } = rewriteMarkup(markup, { isXml });
        expect(done + rest).toBe(markup);
      },
    ),
    SEEDED,
  );
});

test('markup is rewritten alike however it is cut into pieces', () => {
  fc.assert(
    fc.property(MARKUP, fc.integer({ min: 1, max: 9 }), (markup, size) => {
      let [written, held] = ['', ''];
      for (let at = 0; at < markup.length; at += size) {
        const { done, rest } = rewriteMarkup(held + markup.slice(at, at + size), marking);
        [written, held] = [written + done, rest];
      }
      expect(written + held).toBe(rewriteMarkup(markup, marking).done);
    }),
    SEEDED,
  );
});

test('only tags are rewritten, and not what looks like one', () => {
  const { done } = rewriteMarkup('<!-- <a b=c> --><A B=c><title><a b=c></title><script>"<a b=c>"</script>', marking);
  expect(done).toBe('<!-- <a b=c> --><A b="c!"><title><a b=c></title><script>["<a b=c>"]</script>');
});

const STATEMENTS = [
  'const a = 1, { b = 2, ...c } = { window }',
  'let [d, , e = "this"] = [3], f',
  'class G { static h = `location=${4}` }',
  'async function i() {}',
  'function* j() { yield 5 }',
  'function k() { k = () => 6; return 7 }',
  'var l = typeof k === "function" && k()',
  'if (window) { var parent = 8 }',
  'var m = (function (n) { eval("var o = n"); return o })(9)',
  '// import',
  'missing()',
];
const PROBES = [
  'a',
  'b',
  'c',
  'd',
  'e',
  'f',
  'G.h',
  'String(i)',
  'j().next()',
  'k()',
  'l',
  'parent',
  'm',
  'o',
  'globalThis.a',
];

/** Returns what a later script finds. A name that the script never reached counts as undefined. */
function globalsAfter(source) {
  const context = createContext({ window: 1 });
  const run = (code) => {
    try {
      return JSON.stringify(runInContext(code, context));
    } catch {
      return undefined;
    }
  };
  run(source);
  return PROBES.map(run);
}

test('a later script finds the same globals after a rewritten script as after its source', () => {
  const applyRules = (code) => code.replace(/"this"|location=4?\$|eval\(/g, 'spoilt');
  fc.assert(
    fc.property(fc.shuffledSubarray(STATEMENTS), (statements) => {
      const source = [...statements, 'window'].join('\n');
      expect(globalsAfter(rewriteScript(source, { kind: 'classic', applyRules }))).toEqual(globalsAfter(source));
    }),
    { ...SEEDED, numRuns: 60 },
  );
});

test('an address that is left unescaped leads to the same place', () => {
  const base = 'http://site.test/a/b/c?d';
  fc.assert(
    fc.property(
      fc.constantFrom('/x', '../', './'),
      joined(['é', '表', '/', '..', 'a', '?', '#', '%20'], ''),
      (start, rest) => {
        const resolved = resolveUnescaped(start + rest, base);
        expect(resolved).not.toMatch(/%[89A-F]/);
        expect(new URL(resolved).href).toBe(new URL(start + rest, base).href);
      },
    ),
    SEEDED,
  );
});
