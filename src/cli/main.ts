#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { oneLine } from '../formats/io/text.ts';
import { InputError } from '../layout/input-error.ts';
import { addCheck } from './check.ts';
import { addConvert } from './convert.ts';
import { addInfo } from './info.ts';
import { EXIT } from './output.ts';
import { addPlaytest } from './playtest.ts';
import { addRules } from './rules.ts';
import { addServe } from './serve.ts';
import { addSimulate } from './simulate.ts';
import { addSweep } from './sweep.ts';

const complain = (message: string) => console.error(`hoverline: ${oneLine(message).trim()}`);

function exitCodeFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT.badInput;
  if (error instanceof InputError) {
    complain(error.message);
    return EXIT.badInput;
  }
  console.error('hoverline: this is a fault in Hoverline, not in your file.', error);
  return EXIT.internalError;
}

// A reader such as `head` may stop listening before the output ends.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

// Subcommands inherit these settings, so they come first.
const program = new Command('hoverline')
  .description(
    'A track editor and simulator for anti-gravity racing. Without a command, it serves the editor.',
  )
  .version(version)
  .enablePositionalOptions()
  .helpCommand(true)
  .configureOutput({ outputError: (message) => complain(message.replace(/^error: /, '')) })
  .exitOverride();

addInfo(program);
addConvert(program);
addSimulate(program);
addCheck(program);
addPlaytest(program);
addSweep(program);
addRules(program);

// Last, so that the subcommands do not inherit its settings.
addServe(program, fileURLToPath(new URL('page', import.meta.url)));

await program.parseAsync().catch((error) => {
  process.exitCode = exitCodeFor(error);
});
