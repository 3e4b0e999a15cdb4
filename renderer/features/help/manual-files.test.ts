import { expect, test } from 'vitest';
import { FIRST_PAGE, headingId, loadPage, pictureAt, placeOf } from './manual-files.ts';

async function headingsOf(page) {
  return [...(await loadPage(page)).matchAll(/^#+ (.+)$/gm)].map(([, heading]) => headingId(heading));
}

test('every link and picture that Help can reach leads somewhere', async () => {
  const reached = new Set([FIRST_PAGE]);
  const broken = [];
  for (const page of reached) {
    for (const [, isPicture, href] of (await loadPage(page)).matchAll(/(!?)\[[^\]]+\]\(([^)]+)\)/g)) {
      // Help shows a link to the source as plain text.
      if (href.startsWith('../../')) continue;
      const place = placeOf(href, page);
      if (place) reached.add(place.page);
      const isSound = place && (!place.heading || (await headingsOf(place.page)).includes(place.heading));
      if (isPicture ? !pictureAt(href, page) : !isSound) broken.push(`${page}: ${href}`);
    }
  }
  expect(broken).toEqual([]);
  expect(reached).toContain('reference/archive-format.md');
});

test('a link cannot lead out of the manual', () => {
  expect(placeOf('https://example.org/manual/start.md', FIRST_PAGE)).toBeUndefined();
  expect(placeOf('../../README.md', FIRST_PAGE)).toBeUndefined();
});
