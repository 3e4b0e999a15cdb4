import { expect, test } from 'vitest';
import { identityOf } from './identity.ts';

const brands = (identity) => identity.brands.map(({ brand, version }) => `${brand} ${version}`);

test('the identity follows the browser, the system and its language', () => {
  const chrome = identityOf('Google Chrome 120.0.6099.71', 'darwin', 'de-CH');
  expect(chrome.userAgent).toMatch(
    /\(Macintosh; Intel Mac OS X 10_15_7\).* Chrome\/120\.0\.0\.0 Safari\/537\.36 Stillweb/,
  );
  expect(brands(chrome)).toEqual(['Not_A Brand 8', 'Chromium 120', 'Google Chrome 120']);
  expect(chrome).toMatchObject({ platform: 'macOS', languages: ['de-CH', 'de', 'en-US', 'en'] });

  const edge = identityOf('C:\\Microsoft\\Edge\\Application\\msedge.exe 131.0.2903.86 SetupMetrics', 'win32', 'en-GB');
  expect(edge.userAgent).toMatch(/\(Windows NT 10\.0; Win64; x64\).* Edg\/131\.0\.0\.0 Stillweb/);
  expect(brands(edge)).toEqual(['Microsoft Edge 131', 'Chromium 131', 'Not_A Brand 24']);
  expect(edge.languages).toEqual(['en-GB', 'en']);

  expect(identityOf('', 'freebsd', 'und')).toMatchObject({ platform: 'Linux', languages: ['en-US', 'en'] });
});
