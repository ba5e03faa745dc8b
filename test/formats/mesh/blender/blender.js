// Runs Python in Blender, headless and with none of the user's settings.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const BLENDER = process.env.HOVERLINE_BLENDER || 'blender';
const HERE = fileURLToPath(new URL('.', import.meta.url));

/** One that HOVERLINE_BLENDER names must work, so it is never skipped. */
export const hasBlender = () =>
  Boolean(process.env.HOVERLINE_BLENDER) || spawnSync(BLENDER, ['--version']).status === 0;

/** The script may import `importing`, and finds `args` in `importing.ARGUMENTS`. */
export function runBlender(script, ...args) {
  const setUp = `import sys; sys.dont_write_bytecode = True; sys.path.append(${JSON.stringify(HERE)})`;
  const flags = ['--background', '--factory-startup', '--python-exit-code', '1', '--python-expr', setUp];
  const run = spawnSync(BLENDER, [...flags, '--python', script, '--', ...args], { encoding: 'utf8' });
  if (run.status !== 0) throw run.error ?? new Error(`Blender failed:\n${run.stdout}\n${run.stderr}`);
}
