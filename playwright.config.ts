import { defineConfig } from '@playwright/test';
import { electronBinary } from './electron/setup/electron.js';

/** Without Electron's binary the desktop host runs on a test double, and only in journeys where the host plays a part. */
const OF_THE_HOST = {
  testMatch: /(?:desktop|exact|first-capture|bad-input|programme)\.spec\.ts$/,
  grepInvert: /@any-host/,
};

export default defineConfig({
  workers: 1,
  // The journeys share two cores with the other tests. One that needed a second try is listed as flaky.
  retries: process.env.CI ? 1 : 0,
  outputDir: 'test-results/journeys',
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
  projects: [
    { name: 'browser', testDir: 'e2e/journeys', testIgnore: 'desktop.spec.ts' },
    { name: 'desktop', testDir: 'e2e/journeys', ...(electronBinary() ? {} : OF_THE_HOST) },
    { name: 'packaged', testDir: 'e2e/packaged' },
    { name: 'pictures', testDir: 'e2e/pictures', timeout: 600_000 },
    { name: 'real-site', testDir: 'e2e/bench', timeout: 900_000 },
  ],
});
