import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';

export const CLI = resolve(process.env.HOVERLINE_DIST ?? 'dist', 'cli.js');

/** Runs the built command line, and gives its exit code, its output and, with --json, that parsed. */
export function hoverline(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], { encoding: 'utf8' });
  return { status, stdout, stderr, json: args.includes('--json') && stdout ? JSON.parse(stdout) : undefined };
}

/** Waits for a server to print its address. */
export async function addressOf(child) {
  const [output] = await Promise.race([once(child.stdout, 'data'), once(child, 'exit')]);
  const url = /http:\S+/.exec(output)?.[0];
  if (!url) throw new Error(`The editor did not start: ${child.stderr.read()}`);
  return { url, stop: () => child.kill() };
}

/** Serves the editor on a free port. */
export function startEditor(...args) {
  return addressOf(spawn(process.execPath, [CLI, ...args, '--port', '0', '--no-open']));
}
