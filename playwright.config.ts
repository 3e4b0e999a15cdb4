import { defineConfig } from '@playwright/test';

export default defineConfig({
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
  projects: [
    { name: 'browser', testDir: 'e2e/journeys', testIgnore: 'desktop.spec.ts' },
    // On Electron where its binary is present, else on its test double.
    { name: 'desktop', testDir: 'e2e/journeys' },
    { name: 'real-site', testDir: 'e2e/bench', timeout: 900_000 },
  ],
});
