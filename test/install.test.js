// Installs the package outside the checkout, as a user would, and uses it there.
import { execFileSync, spawn } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { addressOf } from './support/command-line.js';

const INSTALL_MS = 600_000;
const SOURCES = [
  'src',
  'shaders',
  'public',
  'build.mjs',
  'package.json',
  'package-lock.json',
  'tsconfig.json',
  'tsconfig.library.json',
  '.gitignore',
];

const root = mkdtempSync(join(tmpdir(), 'hoverline-install-'));
afterAll(() => rmSync(root, { recursive: true, force: true }));

const { HOVERLINE_DIST: _, ...env } = process.env;
const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

/** Packing builds afresh, which must not happen under the other tests. */
function copyOfSources(name) {
  const folder = join(root, name);
  for (const source of SOURCES) cpSync(source, join(folder, source), { recursive: true });
  return folder;
}

function tarball() {
  const folder = copyOfSources('packed');
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'), 'junction');
  return join(folder, run(folder, 'npm', 'pack', '--silent').trim().split('\n').at(-1));
}

function gitUrl() {
  const folder = copyOfSources('repository');
  const identity = [
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.invalid',
    '-c',
    'commit.gpgsign=false',
  ];
  for (const args of [['init'], ['add', '.'], [...identity, 'commit', '-m', 'Sources']])
    run(folder, 'git', ...args);
  return `git+${pathToFileURL(folder)}`;
}

describe.each([
  ['a tarball', tarball],
  ['a git URL', gitUrl],
])('installed from %s', (name, makeSource) => {
  const project = join(root, name);
  const command = join(project, 'node_modules/.bin/hoverline');
  const example = join(project, 'node_modules/hoverline/dist/page/examples/first-light.json');

  beforeAll(() => {
    mkdirSync(project);
    writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
    run(project, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', makeSource());
  }, INSTALL_MS);

  test('hoverline serves the editor', async () => {
    const editor = await addressOf(spawn(command, [example, '--port', '0', '--no-open'], { cwd: project }));
    try {
      const html = await (await fetch(editor.url)).text();
      const linked = [...html.matchAll(/(?:src|href)="([^"]+)"/g)].map(([, path]) => path);
      expect(linked).toContain('main.js');
      for (const path of [...linked, 'given-file', 'service-worker.js']) {
        expect([path, (await fetch(editor.url + path)).status]).toEqual([path, 200]);
      }
    } finally {
      editor.stop();
    }
  });

  test('hoverline simulate laps a bundled example', () => {
    expect(JSON.parse(run(project, command, 'simulate', example, '--json'))).toMatchObject({
      finished: true,
      respawns: 0,
    });
  });

  test("the manual's library example type-checks and runs", () => {
    const [, source] = /```ts\n(.*?)```/s.exec(readFileSync('docs/library.md', 'utf8'));
    const misuse =
      '// @ts-expect-error The declarations are more than `any`.\nconst wrong: string = track.lap.length;\n';
    writeFileSync(join(project, 'example.ts'), source + misuse);
    const types = ['--types', 'node', '--typeRoots', resolve('node_modules/@types')];
    const options = ['--strict', '--module', 'nodenext', '--target', 'es2023', ...types];
    run(project, process.execPath, resolve('node_modules/typescript/bin/tsc'), ...options, 'example.ts');
    expect(run(project, process.execPath, 'example.js').match(/^\w+ \d+\.\d\d s$/gm)).toHaveLength(5);
    expect(existsSync(join(project, 'lifted.glb'))).toBe(true);
  });
});
