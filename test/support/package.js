// Installs the package outside the checkout, as a user would.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll } from 'vitest';

export const INSTALL_MS = 600_000;
const SOURCES = [
  'src',
  'shaders',
  'public',
  'scripts',
  'build.mjs',
  'package.json',
  'package-lock.json',
  'tsconfig.json',
  'tsconfig.library.json',
  '.gitignore',
];

const { HOVERLINE_DIST: _, ...env } = process.env;

/** Returns what the command printed. That is in its error too, since tsc complains there. */
export function run(cwd, command, ...args) {
  try {
    return execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

export const tsc = (cwd, ...args) =>
  run(cwd, process.execPath, resolve('node_modules/typescript/bin/tsc'), ...args);

/** A folder that goes when the test file ends. */
export function useFolder() {
  const root = mkdtempSync(join(tmpdir(), 'hoverline-package-'));
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  return root;
}

/** Packing builds afresh, which must not happen under the other tests. */
export function copyOfSources(folder, { withModules = true } = {}) {
  for (const source of SOURCES) cpSync(source, join(folder, source), { recursive: true });
  if (withModules) symlinkSync(resolve('node_modules'), join(folder, 'node_modules'), 'junction');
  return folder;
}

export function tarball(root) {
  const folder = copyOfSources(join(root, 'packed'));
  return join(folder, run(folder, 'npm', 'pack', '--silent').trim().split('\n').at(-1));
}

export function gitUrl(root) {
  const folder = copyOfSources(join(root, 'repository'), { withModules: false });
  const identity = ['user.name=Test', 'user.email=test@example.invalid', 'commit.gpgsign=false'].flatMap(
    (setting) => ['-c', setting],
  );
  for (const args of [['init'], ['add', '.'], [...identity, 'commit', '-m', 'Sources']])
    run(folder, 'git', ...args);
  return `git+${pathToFileURL(folder)}`;
}

export function install(project, source) {
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
  run(project, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source);
}

/** Type-checks a program strictly, the package's declarations included, and writes `name`.js. */
export function compile(project, name, source) {
  writeFileSync(join(project, `${name}.ts`), source);
  const types = ['--types', 'node', '--typeRoots', resolve('node_modules/@types')];
  tsc(project, '--strict', '--module', 'nodenext', '--target', 'es2023', ...types, `${name}.ts`);
  return `${name}.js`;
}

/** The program under a heading of a page of the manual. */
export function manualProgram(heading, page = 'library') {
  const [, section] = readFileSync(`docs/${page}.md`, 'utf8').split(`\n## ${heading}\n`);
  return /```ts\n(.*?)```/s.exec(section)[1];
}
