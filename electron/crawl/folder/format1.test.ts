import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeReason, reason } from '../../../shared/reasons.ts';
import { upgradeKnownGapKey, upgradeReason } from './format1.ts';

const H = 'certificates.example.org:8080';
const U = `http://${H}/a?b=(1)`;
const RESUME = 'Resume later, or capture with a longer delay.';
const INSECURE = 'If you trust the site, switch off the certificate check for this seed (--insecure).';

test.each([
  ['status', `${H} answers 404 Not Found.`],
  ['status', `${H} answers 599.`],
  ['importedStatus', 'The site answered 403.'],
  ['quota', 'It reached its limit of 1 page.'],
  ['quota', 'It reached its limit of 1,200 pages.'],
  ['rule', 'Exclude addresses that match a (it is b)'],
  ['rule', 'Exclude files that end in zip, iso'],
  ['typeRule', 'Exclude files of the type video/* (it is video/mp4)'],
  ['typeRule', 'Exclude files of the type * (it is of no stated type)'],
  ['pathTooLong', 'More than 20 parts in its path'],
  ['fileTooLarge', 'Larger than 1000 KB'],
  ['eprintTooLarge', 'Larger than 100 MB, the most that is read'],
  ['onlyDocuments', 'An e-prints seed takes only pages and documents'],
  ['harmful', 'It looks as if it buys, deletes, sends or logs out.'],
  ['alreadyJudged', 'It was judged in an earlier harvest.'],
  ['trap', String.raw`A redirect loop was left. Suggested rule: exclude /loop\?n=\d+`],
  ['robots', `The robots.txt of ${H} does not allow this address.`],
  ['robotsError', `http://${H}/robots.txt answers with error 500, so nothing there may be captured. Try again later.`],
  ['longPause', `${H} asks for a pause of 2 h 5 min. Resume the capture after that.`],
  ['hostSilent', `${H} stopped answering. Resume the capture when it is back.`],
  ['shutOut', `${H} has blocked the capture: it refuses page after page. ${RESUME}`],
  ['shutOut', `${U} has blocked the capture: it answers with the same challenge page again and again. ${RESUME}`],
  ['signInMissing', `This computer holds no sign-in for ${H}. Sign in, and resume the capture.`],
  ['signInLapsed', `${H} no longer accepts your sign-in. Sign in again, and resume the capture.`],
  ['dns', 'No host named a.example was found. Check the spelling and your connection.'],
  ['unreachable', `${H} does not answer (ECONNREFUSED). Check the address, or try again later.`],
  ['tls', `No secure connection to ${H} could be made. Try its http:// address.`],
  ['certificate', `The certificate of ${H} is self-signed. ${INSECURE}`],
  ['proxyUnreachable', 'Your proxy p:1 cannot be reached (ENOTFOUND). Check the proxy settings.'],
  ['proxyRefused', `Your proxy p:1 refused to connect to ${H} (407). Give it your user name and password.`],
  ['badProxySetting', 'Your proxy setting is not an address. Write it like http://proxy.example.org:3128'],
  ['stalled', `${H} was silent for 0.3 s. Try again later.`],
  ['disconnected', `${H} broke off its answer (socket hang up). Try again later.`],
  ['cutShort', `It was cut short: ${H} sent only a part of the file. Try again later.`],
  ['ownPort', `${H} is Stillweb itself, which is never captured.`],
  ['privateAddress', `${H} is on a private network, which a public site may not reach.`],
  ['visitFailed', 'The page is stored, but not all that it loads. The browser crashed on this page.'],
  ['originalNotImported', 'Its content is in an earlier WARC file. Import that file too.'],
  ['importedPart', 'Only a part of it was captured.'],
  [
    'seedRedirected',
    `The seed redirects to ${U}, which is outside its scope. Only that page was captured; add it as a seed to get more.`,
  ],
  [
    'sessionIds',
    `Addresses on ${H} carry a session ID, so each page was taken once. Suggested rule: ignore the parameter sid`,
  ],
  ['someRefused', `${H} refused several pages in a row, while it still gave others.`],
  ['endlessStream', `${U} is a stream without end; its beginning was captured.`],
  ['budgetSpent', `${U} had more to show when its budget for routes ran out.`],
  ['tooManySitemaps', 'The site has more than 1000 sitemaps; only those were read.'],
  ['tooManyRequests', `${U} made more than 5000 requests.`],
  ['tooManySegments', `The stream ${U} has more than 20000 segments; only those were captured.`],
  ['tooManyCombinations', `The form that leads to ${U} has more than 200 combinations; only those were tried.`],
  ['format1', 'A sentence that nobody knows.'],
])('the code %s is given to, and worded as, “%s”', (code, sentence) => {
  const upgraded = reason.parse(upgradeReason(sentence));
  expect([upgraded.code, describeReason(upgraded)]).toEqual([code, sentence]);
});

test('a quota keeps its kind and its words, whatever its size', () => {
  const limit = fc.oneof(fc.nat(5000), fc.integer({ min: 99_900, max: 1_000_100 }), fc.maxSafeNat());
  fc.assert(
    fc.property(fc.constantFrom('pages', 'bytes', 'time'), limit, (quota, size) => {
      const sentence = describeReason({ code: 'quota', quota, limit: size % 1e13 });
      expect(upgradeReason(sentence)).toMatchObject({ code: 'quota', quota });
      expect(describeReason(upgradeReason(sentence))).toBe(sentence);
    }),
    { seed: 13, numRuns: 1000 },
  );
});

test.each([
  [`trap ${U} A calendar with nothing in it was left. Suggested rule: exclude a b`, `trap ${U} emptyCalendar a b`],
  [`errorPage ${U} are error pages that answer 200`, `errorPage ${U}`],
  [`plugIn ${U} need a plug-in`, `plugIn ${U}`],
  [`replay ${U} do not load in replay`, `replay ${U} failure`],
  [`replay ${U} show less in replay`, `replay ${U} loss`],
  [`missing ${U} broken file`, `missing ${U} broken file`],
])('the key of “%s” is upgraded once', (before, after) => {
  expect(upgradeKnownGapKey(`1-a ${before}`)).toBe(`1-a ${after}`);
  expect(upgradeKnownGapKey(`1-a ${after}`)).toBe(`1-a ${after}`);
});
