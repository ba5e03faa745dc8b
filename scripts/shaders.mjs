// How the build and the tests import a shader: as a module with its text, and where its structs' fields lie.
import { readFile } from 'node:fs/promises';
// webgpu-utils stays at 0.x: later versions cannot load in Node 20.
import { makeShaderDataDefinitions } from 'webgpu-utils';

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

const minified = (source) => source.replace(/\/\/.*/g, '').replace(/\s*([=,:;(){}*/+])\s*/g, '$1');

/** With `minify`, comments and most spaces are dropped, since they would count towards the first load. */
export const shadersForEsbuild = ({ minify = false } = {}) => ({
  name: 'shaders',
  setup: (build) =>
    build.onLoad({ filter: /\.wgsl$/ }, async ({ path }) => {
      const source = await readFile(path, 'utf8');
      return { contents: moduleOf(path, minify ? minified(source) : source) };
    }),
});

export const shadersForVite = {
  name: 'shaders',
  transform: (source, path) => (path.endsWith('.wgsl') ? moduleOf(path, source) : null),
};
