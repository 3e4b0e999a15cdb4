import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { scratch } from '../../../e2e/harness/scratch.ts';
import { analyser } from '../../../shared/api/analysers.ts';
import { commandWords } from '../../../shared/command-words.ts';
import { runAnalysers, matchesMime } from './programs.ts';

const program = (command, rest) => ({ label: 'Mine', command, versionCommand: '', mimePattern: '*', ...rest });
const script = (code, args = '') => program(`"${process.execPath}" -e "${code}" -- ${args}`);
const run = (analysers, options, name = 'a.txt') =>
  runAnalysers(analysers, name, (write) => write([Buffer.from('hello')]), options);

test('a command is split into the words that were quoted', () => {
  const word = fc.string({ unit: fc.constantFrom('a', ' ', "'", '\\', '$HOME', '*', ';') });
  fc.assert(
    fc.property(
      fc.array(word),
      (words) => void expect(commandWords(words.map((one) => `"${one}"`).join('  '))).toEqual(words),
    ),
  );
  expect(commandWords(`C:\\Tools\\a.exe --in='x y'z`)).toEqual(['C:\\Tools\\a.exe', '--in=x yz']);
});

test.each([
  [program('file "a'), /not closed/],
  [program('file {file} | head'), /without a shell/],
  [program('{file} -x'), /name of a program/],
  [program('file', { mimePattern: 'images' }), /Write the types/],
])('a mistaken entry is refused in words', (entry, words) => {
  expect(analyser.safeParse(entry).error.issues[0].message).toMatch(words);
});

test('a pattern of types matches whole types', () => {
  const takes = (mime) => matchesMime(program('x', { mimePattern: 'image/*, application/xhtml+xml' }), mime);
  expect(['image/png', 'application/xhtml+xml', 'x-image/png', 'application/xhtmlxml', ''].map(takes)).toEqual([
    true,
    true,
    false,
    false,
    false,
  ]);
});

test('no name of a file, and no sign in a command, means anything', async () => {
  const echo = script('console.log(JSON.stringify(process.argv.slice(1)))', '$HOME * {file}');
  for (const [name, file] of [
    ['--output=x.JPG', './resource.JPG'],
    ['a.$(id)', './resource'],
  ]) {
    expect(JSON.parse((await run([echo], {}, name))[0].data)).toEqual(['$HOME', '*', file]);
  }
});

test('a program that fails is noted with what it said, and the rest go on', async () => {
  const analyses = await run(
    [
      program('stillweb-no-such-program', { versionCommand: 'stillweb-no-such-program' }),
      script(`console.log('half'); console.error('Bad file'); process.exitCode = 3`),
      script(`for (;;) fs.writeSync(1, 'x'.repeat(100))`),
      script(`process.stdout.write(Buffer.from([0, 255]))`),
      script(`console.log(fs.readFileSync(process.argv[1], 'utf8'), process.cwd())`),
    ],
    { limits: { seconds: 60, outputBytes: 1000 } },
  );
  expect(analyses).toMatchObject([
    { error: expect.stringContaining('was not found'), version: expect.stringContaining('Not known') },
    { data: 'half\n', error: 'It ended with exit code 3. Bad file' },
    { data: 'x'.repeat(1000), error: expect.stringContaining('more than 1.0 KB') },
    { data: 'AP8=', encoding: 'base64', error: undefined },
    { data: expect.stringMatching(/^hello /), error: undefined },
  ]);
  expect(existsSync(analyses[4].data.trim().replace('hello ', ''))).toBe(false);
});

test('a program that hangs is stopped', async () => {
  const [hung] = await run([script('setInterval(() => {}, 1000)')], { limits: { seconds: 0.2, outputBytes: 1000 } });
  expect(hung.error).toBe('It took more than 0.2 s, and was stopped.');
});

test.runIf(process.platform === 'linux')('a stop ends the children of a wrapper script too', async () => {
  const noted = join(scratch(), 'pid');
  const stop = new AbortController();
  const running = run([program(`sh -c 'sleep 600 & echo $! > "$0"; wait' "${noted}"`)], { signal: stop.signal });
  const pid = await vi.waitUntil(() => existsSync(noted) && readFileSync(noted, 'utf8').trim(), { timeout: 30_000 });
  stop.abort();
  await expect(running).rejects.toThrow(/abort/);
  const isGone = () => !existsSync(`/proc/${pid}`) || / Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  await expect.poll(isGone, { timeout: 30_000 }).toBe(true);
});
