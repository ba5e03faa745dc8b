// Builds the page into dist/page, the command line into dist/cli.js and the library into dist/library, with
// the licences of what they bundle.
// `--watch` rebuilds on change. HOVERLINE_DIST names another output folder.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cp, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import * as esbuild from 'esbuild';
import { keepTogether } from './scripts/keep-together.mjs';
import { lateWorkers } from './scripts/late-workers.mjs';
import { NOTICES_FILE, noticesOf } from './scripts/notices.mjs';
import { shadersForEsbuild } from './scripts/shaders.mjs';
import { trimLibraries } from './scripts/trim-libraries.mjs';

const watch = process.argv.includes('--watch');
const dist = process.env.HOVERLINE_DIST ?? 'dist';

const common = {
  bundle: true,
  format: 'esm',
  target: 'es2023',
  plugins: [shadersForEsbuild()],
  splitting: true,
  metafile: true,
  entryNames: '[name]',
  chunkNames: 'chunks/[name]-[hash]',
  // glTF Transform imports Node's modules in a class that is never used here.
  external: ['node:*'],
  logOverride: { 'empty-glob': 'silent' },
  logLevel: watch ? 'info' : 'warning',
};

/** The service worker lists the page's other files, so it is built after them. */
async function buildServiceWorker(folder) {
  const hash = createHash('sha256');
  const files = [];
  for (const name of (await readdir(folder, { recursive: true })).sort()) {
    if (name === 'service-worker.js' || !(await stat(`${folder}/${name}`)).isFile()) continue;
    hash.update(await readFile(`${folder}/${name}`));
    files.push(name.replaceAll('\\', '/'));
  }
  await esbuild.build({
    entryPoints: ['src/app/offline/service-worker.ts'],
    outdir: folder,
    bundle: true,
    minify: true,
    define: { PAGE_FILES: JSON.stringify(files), PAGE_HASH: JSON.stringify(hash.digest('hex')) },
  });
}

const finishPage = {
  name: 'finish-page',
  setup: (build) =>
    build.onEnd(async ({ metafile }) => {
      if (!metafile) return;
      await cp('public', `${dist}/page`, { recursive: true });
      await writeFile(`${dist}/page/${NOTICES_FILE}`, noticesOf([metafile]));
      await buildServiceWorker(`${dist}/page`);
    }),
};

const MAIN = 'src/app/main.ts';

const page = {
  ...common,
  // It decides which CSS is given a prefix.
  target: [common.target, 'safari26'],
  entryPoints: [MAIN, 'src/app/main.css', 'src/app/**/*.worker.ts'],
  outdir: `${dist}/page`,
  minify: !watch,
  sourcemap: watch,
  assetNames: common.chunkNames,
  plugins: [
    shadersForEsbuild({ minify: !watch }),
    trimLibraries,
    lateWorkers({ ...common, minify: !watch, plugins: [...common.plugins, trimLibraries] }),
    keepTogether(MAIN, 'src/playtest/workers/playtest-jobs.ts'),
    finishPage,
  ],
};

const commandLine = {
  ...common,
  entryPoints: [{ in: 'src/cli/main.ts', out: 'cli' }, 'src/cli/**/*.worker.ts'],
  outdir: dist,
  platform: 'node',
  // A dependency's ES module can be shaken down to the parts that are used.
  mainFields: ['module', 'main'],
  // Bundled CommonJS dependencies load Node's own modules with require().
  banner: {
    js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);",
  },
};

const library = {
  ...common,
  entryPoints: ['src/index.ts', 'src/library/gpu.ts', 'src/library/sound.ts'],
  outdir: `${dist}/library`,
};

await rm(dist, { recursive: true, force: true });
const results = await Promise.all(
  [page, commandLine, library].map(async (options) =>
    watch ? (await esbuild.context(options)).watch() : esbuild.build(options),
  ),
);
if (!watch) await writeFile(`${dist}/${NOTICES_FILE}`, noticesOf(results.map(({ metafile }) => metafile)));

const declarations = ['--project', 'tsconfig.library.json', '--outDir', `${dist}/library/types`];
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...declarations], { stdio: 'inherit' });
