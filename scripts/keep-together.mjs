// esbuild makes a chunk for each set of lazy modules that share some code, which cuts the first load into scores of
// small files that compress badly. Here every lazy module also imports the entry point, which has run by then. All that
// the entry point needs is then shared alike, and stays together. So does what a worker adds to it: a lazy module that
// needs any of that imports all of it, which the worker has fetched already.
import { relative, resolve } from 'node:path';
import * as esbuild from 'esbuild';

const namespace = 'lazy';

/** The files that `file` imports at once, at any depth. */
function reachOf(inputs, file) {
  const reached = new Set([file]);
  for (const each of reached) {
    for (const { path, kind } of inputs[each]?.imports ?? [])
      if (kind !== 'dynamic-import') reached.add(path);
  }
  return reached;
}

/** Whether a file needs any of what `jobs` adds to `entry`. */
async function usersOf(jobs, entry, { plugins, external }) {
  const { metafile } = await esbuild.build({
    entryPoints: [entry, jobs],
    outdir: '.',
    bundle: true,
    write: false,
    metafile: true,
    format: 'esm',
    logLevel: 'silent',
    external: [...external, '*?url'],
    plugins: plugins.filter(({ name }) => name === 'shaders'),
  });
  const [first, ofJobs] = [entry, jobs].map((file) => reachOf(metafile.inputs, file));
  return (file) => [...reachOf(metafile.inputs, file)].some((each) => ofJobs.has(each) && !first.has(each));
}

/** A worker must import nothing lazily, or it would run the page's `entry`. `jobs` is the module that the first one runs. */
export const keepTogether = (entry, jobs) => ({
  name: 'keep-together',
  setup(build) {
    let usesJobs;
    build.onStart(async () => {
      usesJobs = await usersOf(jobs, entry, build.initialOptions);
    });
    build.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
      kind === 'dynamic-import' ? { namespace, path: relative('.', resolve(resolveDir, path)) } : undefined,
    );
    build.onLoad({ filter: /./, namespace }, ({ path }) => {
      const quoted = (file) => JSON.stringify(resolve(file));
      const shared = usesJobs(path.replaceAll('\\', '/')) ? [entry, jobs] : [entry];
      const imports = shared.map((file) => `import ${quoted(file)};`).join(' ');
      return { contents: `${imports} export * from ${quoted(path)};`, resolveDir: '.' };
    });
  },
});
