import { execFileSync } from 'node:child_process';

const LAUNCHER = `process.exitCode =
  require('child_process').spawnSync(process.execPath, process.argv.slice(1), { stdio: 'inherit' }).status ?? 1;`;

/** Runs Node and returns the JSON that it prints. A process starts with its parent's peak of memory, so a small one stands between. */
export const runApart = (args, options) =>
  JSON.parse(execFileSync(process.execPath, ['--eval', LAUNCHER, '--', ...args], options));
