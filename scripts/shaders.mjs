// How the build and the tests import a shader: as a module with its text, and where its structs' fields lie.
import { readdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
// webgpu-utils stays at 0.x: later versions cannot load in Node 20.
import { makeShaderDataDefinitions } from 'webgpu-utils';
import { globalsOf, minifyShader } from './minify-shader.mjs';

/** The one shader that TypeScript writes for. Measuring it here keeps a WGSL parser out of the page. */
const RECORDS = /records\.wgsl$/;

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

const structsOf = (source) =>
  mapValues(makeShaderDataDefinitions(source).structs, ({ size, fields }) => ({
    size,
    offsets: mapValues(fields, ({ offset }) => offset),
  }));

function moduleOf(path, source) {
  const text = `export default ${JSON.stringify(source)};`;
  return RECORDS.test(path) ? `${text} export const structs = ${JSON.stringify(structsOf(source))};` : text;
}

async function minified(path, source) {
  const folder = dirname(path);
  const shaders = await Promise.all(
    (await readdir(folder)).map((name) => readFile(join(folder, name), 'utf8')),
  );
  return minifyShader(source, globalsOf(shaders.join('\n')));
}

/** With `minify`, comments and most spaces are dropped and local names shortened. */
export const shadersForEsbuild = ({ minify = false } = {}) => ({
  name: 'shaders',
  setup: (build) =>
    build.onLoad({ filter: /\.wgsl$/ }, async ({ path }) => {
      const source = await readFile(path, 'utf8');
      return { contents: moduleOf(path, minify ? await minified(path, source) : source) };
    }),
});

export const shadersForVite = {
  name: 'shaders',
  transform: (source, path) => (path.endsWith('.wgsl') ? moduleOf(path, source) : null),
};
