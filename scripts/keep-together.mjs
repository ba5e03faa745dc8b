// esbuild makes a chunk for each set of lazy modules that share some code, which cuts the first load into scores of
// small files that compress badly. Here every lazy module also imports the entry point, which has run by then. All that
// the entry point needs is then shared alike, and stays together.
import { relative, resolve } from 'node:path';

const namespace = 'lazy';

/** A worker must import nothing lazily, or it would run the page's `entry`. */
export const keepTogether = (entry) => ({
  name: 'keep-together',
  setup(build) {
    build.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
      kind === 'dynamic-import' ? { namespace, path: relative('.', resolve(resolveDir, path)) } : undefined,
    );
    build.onLoad({ filter: /./, namespace }, ({ path }) => ({
      contents: `import ${JSON.stringify(resolve(entry))}; export * from ${JSON.stringify(resolve(path))};`,
      resolveDir: '.',
    }));
  },
});
