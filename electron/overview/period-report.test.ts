import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FIGURES } from '../../shared/api/overview.ts';
import { reportOn, withoutNames } from './period-report.ts';
import { formatPeriodReport } from './report-files.ts';
import { siteHistories } from './site-histories.ts';

const YEAR = { from: '2026-01-01', to: '2026-12-31', collection: null };
const site = (name, collections, formerUrls = []) => ({ url: `http://${name}.test/`, name, collections, formerUrls });

function capture(name, day, rest = {}) {
  const usual = { kind: 'full', status: 'complete', pages: 10, bytes: 1000, isWithdrawn: false };
  return { id: day, seed: `http://${name}.test/`, startedAt: Date.parse(day), ...usual, ...rest };
}

function report(sites, captures, period = YEAR) {
  const latestFirst = captures.toSorted((one, other) => other.startedAt - one.startedAt);
  return reportOn(siteHistories(sites, latestFirst, period.collection), period);
}

test('a site counts in each of its collections and once in the total, under its former address too', () => {
  const sites = [
    site('law', ['Faculties', 'Old'], ['http://lwa.test/']),
    site('choir', ['Societies']),
    site('removed', []),
  ];
  const { collections, total } = report(sites, [
    capture('lwa', '2025-12-31T23:59'),
    capture('lwa', '2026-01-01T00:00', { signOff: { verdict: 'accepted' }, deposit: { at: '2026-02-01' } }),
    capture('law', '2026-12-31T23:59', { status: 'incomplete' }),
    capture('choir', '2026-05-01T12:00', { signOff: { verdict: 'rejected' }, isWithdrawn: true }),
    capture('removed', '2026-06-01T12:00'),
    capture('law', '2027-01-01T00:00'),
  ]);
  expect(collections.map(({ name, figures }) => [name, figures.captures, figures.pages])).toEqual([
    ['Faculties', 2, 20],
    ['Old', 2, 20],
    ['Societies', 1, 0],
    ['In no collection', 1, 10],
  ]);
  expect(total).toEqual({
    sites: 2,
    newSites: 1,
    captures: 4,
    pages: 30,
    bytes: 4000,
    troubled: 1,
    accepted: 1,
    withdrawn: 1,
    unreviewed: 2,
    deposited: 1,
  });
});

test('the two halves of a period add up to the whole', () => {
  const names = ['a', 'b', 'c'];
  const date = fc.date({ min: new Date(2025, 10), max: new Date(2027, 2), noInvalidDate: true });
  const state = fc.record({ pages: fc.nat(3), bytes: fc.nat(9000), isWithdrawn: fc.boolean() });
  const captures = fc.array(fc.tuple(fc.constantFrom(...names), date, state));
  fc.assert(
    fc.property(captures, (drawn) => {
      const all = drawn.map(([name, day, rest]) => capture(name, day.toISOString(), rest));
      const sites = names.map((name) => site(name, []));
      const totalOf = (days) => report(sites, all, { ...YEAR, ...days }).total;
      const [whole, first, second] = [{}, { to: '2026-06-30' }, { from: '2026-07-01' }].map(totalOf);
      for (const figure of FIGURES.filter((name) => name !== 'sites'))
        expect(first[figure] + second[figure]).toBe(whole[figure]);
    }),
  );
});

test('a period that ends before it begins is refused', () => {
  expect(() => report([], [], { ...YEAR, to: '2025-01-01' })).toThrow('ends before it begins');
});

test('the page keeps a name as text, and does not name a restricted site', async () => {
  const sites = [{ ...site('open', ['<i>']), name: '<script>' }, site('board', ['<i>'])];
  const whole = report(sites, [capture('open', '2026-03-01T12:00'), capture('board', '2026-03-01T12:00')]);
  const shareable = withoutNames(whole, ({ name }) => name !== 'board');
  const page = String(await formatPeriodReport(shareable, 'Archive', 'html'));
  expect(page).toContain('A restricted site');
  expect(page).not.toMatch(/board|<script>|<i>/);
});
