import { defineConfig } from 'vitest/config';
import { shadersForVite } from './scripts/shaders.mjs';
import { lackOfFirefox } from './test/support/browsers/firefox.js';

const project = (test) => ({ plugins: [shadersForVite], test });
const inBrowser = { fileParallelism: false, testTimeout: 300_000, hookTimeout: 180_000 };

const IN_BOTH_BROWSERS = ['test/browser/gpu/parity.test.js', 'test/browser/benchmark.test.js'];
// In CI the lack is an error.
const lack = process.env.CI ? null : lackOfFirefox();
if (lack) console.warn(`${lack} They are left out.`);

// The timeouts only catch hangs: they leave room for a busy machine with a software GPU.
export default defineConfig({
  test: {
    projects: [
      project({
        name: 'node',
        include: ['test/**/*.test.js'],
        exclude: ['test/browser/**', 'test/firefox/**'],
        setupFiles: ['test/support/seed.js'],
        testTimeout: 180_000,
        hookTimeout: 180_000,
      }),
      project({
        name: 'browser',
        include: ['test/browser/**/*.test.js'],
        globalSetup: ['test/support/find-browser.js'],
        sequence: { groupOrder: 1 },
        ...inBrowser,
      }),
      project({
        name: 'firefox',
        include: lack ? [] : ['test/firefox/**/*.test.js', ...IN_BOTH_BROWSERS],
        globalSetup: ['test/support/browsers/firefox.js'],
        provide: { firefox: true },
        sequence: { groupOrder: 2 },
        ...inBrowser,
      }),
    ],
  },
});
