// `import url from './worker.ts?url'` bundles a worker by itself, as a chunk. Unlike an entry point, a chunk is named by
// its content, so a visit need not ask the host for it until it is used.
import { resolve } from 'node:path';
import * as esbuild from 'esbuild';

const namespace = 'late-worker';

export const lateWorkers = (options) => ({
  name: 'late-workers',
  setup(build) {
    build.onResolve({ filter: /\.ts\?url$/ }, ({ path, resolveDir }) => {
      const source = resolve(resolveDir, path.replace('?url', ''));
      return { namespace, path: path.replace('.ts?url', '.js'), pluginData: source };
    });
    build.onLoad({ filter: /./, namespace }, async ({ pluginData: source }) => {
      const alone = { entryPoints: [source], splitting: false, write: false, metafile: true };
      const { outputFiles, metafile } = await esbuild.build({ ...options, ...alone });
      const watchFiles = Object.keys(metafile.inputs).map((input) => resolve(input));
      return { loader: 'file', contents: outputFiles[0].contents, watchFiles };
    });
  },
});
