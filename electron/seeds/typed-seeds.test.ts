import { expect, test } from 'vitest';
import { parseSeeds } from './typed-seeds.ts';

test('a refused line comes back as it was typed, while its reason hides the password', () => {
  const line = 'https://me:hunter2@bad host/';
  expect(parseSeeds([line, 'a.org'])).toEqual({
    urls: ['http://a.org/'],
    refused: [{ text: line, reason: expect.not.stringContaining('hunter2') }],
  });
});
