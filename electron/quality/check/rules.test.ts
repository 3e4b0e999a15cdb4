import fc from 'fast-check';
import { encode } from 'jpeg-js';
import { expect, test } from 'vitest';
import { signatureOf } from '../../archive/script-errors.ts';
import { judgeExact, judgeViewer, steadinessOf } from './judgement.ts';
import { lossOfPicture, lossOfText } from './losses.ts';
import { isNoise } from './noise.ts';

const words = (minLength) => fc.array(fc.stringMatching(/^[a-z]{3,9}$/), { minLength, maxLength: 300 });

test.each([
  'https://www.google-analytics.com/g/collect?v=2',
  'https://stats.g.doubleclick.net/j/x',
  'https://example.org/matomo.php?idsite=1',
  'https://example.org/__utm.gif?utmn=4',
  'https://example.org/p.gif?id=9',
  'https://example.org/favicon.ico',
  'https://example.org/app.js.map',
])('%s is no fault', (url) => expect(isNoise(url)).toBe(true));

test.each([
  'https://example.org/music/track.mp3',
  'https://example.org/letters/a.gif',
  'https://example.org/collection/12',
  'https://example.org/analytics/report.png',
  'https://i0.wp.com/example.org/photo.jpg',
  'https://doubleclick.net.example.org/app.js',
])('%s would be missed', (url) => expect(isNoise(url)).toBe(false));

test('text has lost nothing by its order, by figures, or by what is added', () => {
  const property = fc.property(words(0), words(0), fc.nat(), fc.nat(), (text, added, then, now) => {
    const difference = lossOfText(`${text.join(' ')} ${then}`, `${now} ${[...added, ...text.toReversed()].join('\n')}`);
    expect(difference).toEqual({ share: 0, loss: undefined });
  });
  fc.assert(property);
});

test('half of the text is a loss, and a changing quotation is none', () => {
  const property = fc.property(words(20), words(30), words(30), (text, one, other) => {
    expect(lossOfText(text.join(' '), text.slice(text.length / 2).join(' ')).loss).toMatch(/% of its text is gone/);
    const quoting = (quotation) => [...text, ...quotation.slice(0, 20)].join(' ');
    expect(lossOfText(quoting(one), quoting(other)).loss).toBeUndefined();
  });
  fc.assert(property);
  expect(lossOfText('港の潮汐表は毎朝更新されます', '港の').loss).toBeDefined();
});

function picture(bannerColour, width = 96) {
  const data = Buffer.alloc(width * 60 * 4, 255);
  for (let at = 0; at < width * 24; at++) data.set(bannerColour, at * 4);
  return encode({ data, width, height: 60 }, 75).data;
}

test('a picture that has gone blank is a loss, and another banner is none', () => {
  const [red, blue, white] = [picture([200, 0, 0]), picture([0, 0, 200]), picture([255, 255, 255])];
  expect(lossOfPicture(red, white)).toEqual({ share: expect.closeTo(0.4, 1), loss: expect.stringMatching(/blank/) });
  expect(lossOfPicture(red, blue)).toEqual({ share: expect.closeTo(0.4, 1), loss: undefined });
  expect(lossOfPicture(white, red).loss).toBeUndefined();
  expect(lossOfPicture(picture([200, 0, 0], 64), red)).toBeUndefined();
});

const WHITE = picture([255, 255, 255]);
const sight = (text, changes = {}) => {
  const faults = { errors: [], brokenPictures: [], failedFiles: [], asksToLogIn: false };
  return { title: '', text, revealedText: text, thumbnail: WHITE, ...faults, ...changes };
};

test('the viewer is faulted for other words only on a page that is the same at every load', () => {
  const spelt = (count, word) => Array.from({ length: count }, (_, at) => word + 'abcdefghij'[at % 10]).join(' ');
  const [right, wrong] = ['café', 'cafÃ©'].map((word) => sight(`${spelt(90, 'tide')} ${spelt(10, word)}`));
  expect(judgeViewer(right, wrong, steadinessOf([[right, right]]))).toEqual({ fault: expect.stringMatching(/wrong/) });
  expect(judgeViewer(right, wrong, steadinessOf([[right, wrong]]))).toBeUndefined();
  const broken = { ...right, brokenPictures: ['https://example.org/a.png'] };
  expect(judgeViewer(right, broken, steadinessOf([]))?.fault).toMatch(/^1 picture broken/);
  expect(judgeViewer(broken, broken, steadinessOf([]))).toBeUndefined();
});

test('a script error is new only if the capture noted its own, and had fewer', () => {
  const scriptsWith = (known, messages, isThrown = true) => {
    const errors = messages.map((message) => ({ message, isThrown }));
    const signatures = known?.map((message) => signatureOf({ message }));
    return judgeExact({ text: '', thumbnail: WHITE, errors: signatures }, sight('', { errors })).scripts;
  };
  expect(scriptsWith([], ['Offline'], false)).toEqual({ doubt: 'Offline' });
  expect(scriptsWith(['No item 7'], ['No item 12', 'x is not defined'])).toEqual({ fault: 'x is not defined' });
  expect(scriptsWith(['Failed to fetch'], ['Unexpected end of JSON input'])).toBeUndefined();
  expect(scriptsWith(undefined, ['x is not defined'])).toBeUndefined();
});
