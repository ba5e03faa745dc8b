import { defineConfig } from 'vitest/config';
import { shadersForVite } from './scripts/shaders.mjs';

const project = (test) => ({ plugins: [shadersForVite], test });

// The timeouts only catch hangs: they leave room for a busy machine with a software GPU.
export default defineConfig({
  test: {
    projects: [
      project({
        name: 'node',
        include: ['test/**/*.test.js'],
        exclude: ['test/browser/**'],
        setupFiles: ['test/support/seed.js'],
        testTimeout: 180_000,
        hookTimeout: 180_000,
      }),
      project({
        name: 'browser',
        include: ['test/browser/**/*.test.js'],
        globalSetup: ['test/support/find-browser.js'],
        fileParallelism: false,
        sequence: { groupOrder: 1 },
        testTimeout: 300_000,
        hookTimeout: 180_000,
      }),
    ],
  },
});
