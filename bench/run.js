// `npm run bench`: installs the peers, then builds and runs main.js, which imports TypeScript and WGSL.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { bundle } from '../test/support/module-page.js';

if (!existsSync('bench/node_modules/.package-lock.json')) {
  console.error('Installing the peers into bench/');
  execSync('npm ci --no-audit --no-fund', { cwd: 'bench', stdio: ['ignore', 2, 2] });
}

// From here it finds both the peers' packages and the project's.
const built = new URL('node_modules/.cache/main.mjs', import.meta.url);
await mkdir(new URL('.', built), { recursive: true });
await writeFile(built, await bundle('bench/main.js', { platform: 'node', packages: 'external' }));
await import(built);
