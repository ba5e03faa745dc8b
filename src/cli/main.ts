#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { InputError } from '../layout/input-error.ts';
import { RingWindow } from '../track/rings/ring-window.ts';
import { watchRings } from '../track/rings/rings.ts';
import { addCheck } from './check.ts';
import { addConvert } from './convert.ts';
import { addCrowd } from './crowd/crowd.ts';
import { addInfo } from './info.ts';
import { addLink } from './link/link.ts';
import { complain, EXIT, onStdoutError, writeStdout } from './output.ts';
import { addPlaytest } from './playtest.ts';
import { addRace } from './race/race.ts';
import { addRules } from './rules.ts';
import { addServe } from './server/serve.ts';
import { addSimulate } from './simulate.ts';
import { addSweep } from './sweep.ts';

function exitCodeFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT.badInput;
  if (error instanceof InputError) {
    complain(error.message);
    return EXIT.badInput;
  }
  console.error('hoverline: this is a fault in Hoverline, not in your file.', error);
  return EXIT.internalError;
}

watchRings(new RingWindow().admit);

process.stdout.on('error', onStdoutError);
// There is nowhere left to say so.
process.stderr.on('error', () => {});

// Subcommands inherit these settings, so they come first.
const program = new Command('hoverline')
  .description(
    'A track editor and simulator for anti-gravity racing. Without a command, it serves the editor.',
  )
  .version(version)
  .enablePositionalOptions()
  .helpCommand(true)
  .configureOutput({
    writeOut: writeStdout,
    outputError: (message) => complain(message.replace(/^error: /, '')),
  })
  .exitOverride();

addInfo(program);
addConvert(program);
addLink(program);
addSimulate(program);
addCheck(program);
addPlaytest(program);
addCrowd(program);
addRace(program);
addSweep(program);
addRules(program);

// Last, so that the subcommands do not inherit its settings.
addServe(program, fileURLToPath(new URL('page', import.meta.url)));

await program.parseAsync().catch((error) => {
  process.exitCode = exitCodeFor(error);
});
