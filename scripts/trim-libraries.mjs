// Two libraries come as one file that no bundler can shake, and the page's first load would carry both whole. This leaves
// out what the page never runs, and changes nothing that it keeps.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';

const MATRIX = createRequire(import.meta.url).resolve('wgpu-matrix');

/** What the simulation imports of cannon-es. To import anything else fails the build, until it is listed here. */
const CANNON_EXPORTS = ['ContactEquation', 'GSSolver', 'Vec3'];
/** What those need. */
const CANNON_NEEDS = ['Equation', 'JacobianElement', 'Solver'];

/** Each class is followed by its own statics and scratch values, which are what a bundler dare not drop. */
function trimCannon(source) {
  const kept = [...CANNON_EXPORTS, ...CANNON_NEEDS];
  const sections = source.split(/^(?=class )/m);
  const isKept = (section) => kept.includes(/^class (\w+)/.exec(section)?.[1]);
  return `${sections.filter(isKept).join('')}\nexport { ${CANNON_EXPORTS} };`;
}

/** wgpu-matrix makes all its APIs in one call. This makes only those that are named, which must be for doubles. */
function trimMatrix(source, names) {
  const [makers, table] = source.split(/^function wgpuMatrixAPI/m);
  const apis = [...table.matchAll(/(\w+): (getAPI\S*)\(/g)].filter(([, kind]) => names.includes(`${kind}d`));
  return makers + apis.map(([, kind, make]) => `export const ${kind}d = ${make}(Float64Array);`).join('\n');
}

export const trimLibraries = {
  name: 'trim-libraries',
  setup(build) {
    build.onLoad({ filter: /cannon-es\.js$/ }, async ({ path }) => ({
      contents: trimCannon(await readFile(path, 'utf8')),
    }));
    // Each list of imported names is a module, so that what only an export needs stays in that export's chunk.
    build.onResolve({ filter: /^wgpu-matrix$/ }, async ({ importer }) => {
      const [, names] = /\{ ([^}]*) \} from 'wgpu-matrix'/.exec(await readFile(importer, 'utf8'));
      return { path: MATRIX, suffix: `?${names}` };
    });
    build.onLoad({ filter: /wgpu-matrix\.module\.js$/ }, async ({ path, suffix }) => ({
      contents: trimMatrix(await readFile(path, 'utf8'), suffix),
    }));
  },
};
