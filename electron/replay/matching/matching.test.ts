import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { volatileFinder } from '../../capture/volatile/find-values.ts';
import { Fields } from '../../warc/http-head.ts';
import { readNote, requestText, writeNote } from '../../warc/volatile-values.ts';
import { volatileValuesIn } from './captured-request.ts';
import { followsClock, substitutionsIn } from './substitutions.ts';

const CAPTURED_AT = Date.UTC(2031, 4, 17, 9, 41, 7, 123);
const DAY = 86_400_000;

/** Stands for a browser whose chance is seeded, and which notes its readings as the agent does. */
function browser(seed, now, width) {
  const readings = { random: [], arrays: [], clock: [], windowSizes: [] };
  let count = 0;
  const digest = () => createHash('sha256').update(`${seed} ${count++}`).digest();
  const noted = (list, value) => list.push(value) && value;
  return {
    readings,
    random: () => noted(readings.random, 0.01 + (0.98 * digest().readUIntBE(0, 6)) / 2 ** 48),
    bytes: (length) =>
      Buffer.from(noted(readings.arrays, { bits: 8, values: [...digest().subarray(0, length)] }).values),
    now: () => noted(readings.clock, now),
    width: () => noted(readings.windowSizes, width),
  };
}

const DERIVATIONS = [
  (page) => page.random(),
  (page) => Math.floor(page.random() * 1e9),
  (page) => Math.round(page.random() * 2 ** 31),
  (page) => Math.floor(1e5 + page.random() * 9e5),
  (page) => page.random().toString(36).slice(2),
  (page) => page.random().toString(16).slice(2).toUpperCase(),
  (page) => `job_${Math.floor(page.random() * 1e12).toString(36)}`,
  (page) => page.bytes(16).toString('hex'),
  (page) => page.bytes(18).toString('base64'),
  (page) => page.bytes(18).toString('base64url'),
  (page) => page.now(),
  (page) => page.now() / 1000,
  (page) => page.now() - 30 * DAY,
  (page) => Math.floor(page.now() / 300_000),
  (page) => new Date(page.now()).toISOString(),
  (page) => new Date(page.now()).toUTCString(),
  (page) => `${page.now()}-${page.random().toString(36).slice(2)}`,
  (page) => page.now().toString(36) + page.random().toString(36).slice(2),
  (page) => `${page.now()}${page.random()}`,
  (page) => new Date(page.now()).toISOString().slice(0, 10).replaceAll('-', ''),
  (page) => page.width(),
];

const withBody = (type, body) => ({ fields: Fields.of({ 'Content-Type': type }), body: Buffer.from(body) });
const FORMATS = [
  (values) => ({ url: `http://a.org/api?${new URLSearchParams(values)}` }),
  (values) => ({ url: `http://a.org/api?variables=${encodeURIComponent(JSON.stringify(values))}` }),
  (values) => withBody('application/x-www-form-urlencoded', String(new URLSearchParams(values))),
  (values) => withBody('application/json', JSON.stringify({ variables: values })),
];

const textOf = (format, values) => requestText({ url: 'http://a.org/api', fields: new Fields(), ...format(values) });

/** Returns the values of a captured request as replay reads them from its note. */
function valuesOf(text, readings) {
  const note = readNote(writeNote({ via: 'http://a.org/', values: volatileFinder([readings])(text) }));
  return volatileValuesIn(text, CAPTURED_AT, note ? [note] : []);
}

function isMatch(wanted, captured, readings, now) {
  const changes = substitutionsIn(wanted, captured, valuesOf(captured, readings));
  const isChosen = (one) => one.source === 'clock' && !followsClock(one, CAPTURED_AT, [CAPTURED_AT, now]);
  return changes !== undefined && !changes.some(isChosen);
}

const constant = fc.oneof(
  fc.nat({ max: 999 }),
  fc.integer({ min: 2000, max: 99_999 }),
  fc.uuid(),
  fc.stringMatching(/^[a-z]{1,12}$/),
);
const story = fc.record({
  seed: fc.noBias(fc.nat()),
  derive: fc.constantFrom(...DERIVATIONS),
  format: fc.constantFrom(...FORMATS),
  later: fc.nat({ max: 2 ** 31 - 1 }).map((ticks) => CAPTURED_AT + ticks * 97),
  constants: fc.uniqueArray(constant, { minLength: 2, maxLength: 2, selector: String }),
});

test('a request matches in any browser, and never with another constant', () => {
  fc.assert(
    fc.property(story, fc.constantFrom('before', 'next'), ({ seed, derive, format, later, constants }, changed) => {
      const [kept, other] = constants;
      const [capturing, visiting] = [browser(seed, CAPTURED_AT, 1280), browser(`${seed} again`, later, 1917)];
      const captured = textOf(format, { before: kept, key: derive(capturing), next: kept });
      const values = { before: kept, key: derive(visiting), next: kept };
      const matches = (wanted) => isMatch(textOf(format, wanted), captured, capturing.readings, later);
      expect(matches(values)).toBe(true);
      expect(matches({ ...values, [changed]: other })).toBe(false);
      expect(matches({ ...values, more: other })).toBe(false);
    }),
  );
});

test('a value that the page did not draw stays fixed, however random it looks', () => {
  fc.assert(
    fc.property(story, fc.constantFrom(...DERIVATIONS.slice(1, 10)), ({ seed, derive, format }, given) => {
      const page = browser(seed, CAPTURED_AT, 1280);
      derive(page);
      const captured = textOf(format, { key: given(browser(`${seed} server`, 0, 0)) });
      expect(valuesOf(captured, page.readings)).toEqual([]);
    }),
  );
});

test('a time that the reader has chosen is not taken for the clock', () => {
  const away = fc.integer({ min: 2, max: 300 }).chain((days) => fc.constantFrom(days * DAY, -days * DAY));
  const forms = [
    (time) => time,
    (time) => Math.floor(time / 1000),
    (time) => new Date(time).toISOString().slice(0, 10),
  ];
  fc.assert(
    fc.property(fc.constantFrom(...forms), fc.constantFrom(...FORMATS), away, (form, format, ms) => {
      const later = CAPTURED_AT + 1000 * DAY;
      const matches = (time) => {
        const [wanted, captured] = [time, CAPTURED_AT].map((one) => textOf(format, { until: form(one) }));
        return isMatch(wanted, captured, { clock: [CAPTURED_AT] }, later);
      };
      expect([later, later + ms, CAPTURED_AT + ms].map(matches)).toEqual([true, false, false]);
    }),
  );
});
