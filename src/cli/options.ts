// Parsers for option values, and the options that every command on a layout takes.
import { type Command, InvalidArgumentError } from 'commander';
import { choiceNamed } from '../formats/io/text.ts';
import { LINE_OPTION_LIMITS } from '../formats/line-options.ts';
import { quantityOf } from '../layout/key-kinds.ts';
import { BLOCKOUT_KEYS } from '../layout/keys.ts';
import type { Blockout } from '../layout/layout.ts';
import { type Triple, triple } from '../math/vector.ts';

export function numberFrom(low: number, high: number): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? Number.NaN : Number(text);
    if (value >= low && value <= high) return value;
    throw new InvalidArgumentError(`It must be a number from ${low} to ${high}.`);
  };
}

export function wholeNumberFrom(low: number, high: number): (text: string) => number {
  return (text) => {
    if (/^[+-]?\d+$/.test(text) && Number(text) >= low && Number(text) <= high) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${low} to ${high}.`);
  };
}

/** In any letter case. */
export function oneOf<T extends string>(choices: readonly T[]): (text: string) => T {
  return (text) => {
    const choice = choiceNamed(choices, text);
    if (choice) return choice;
    throw new InvalidArgumentError(`It must be one of ${choices.join(', ')}.`);
  };
}

const blockoutNumber = (key: keyof Blockout) => numberFrom(...quantityOf(BLOCKOUT_KEYS, key).limits);

function blockoutPlace(text: string): Triple {
  const parts = text.split(',');
  if (parts.length !== 3) throw new InvalidArgumentError('It must be three numbers, such as 0,-2.5,40.');
  return triple(parts.map((part) => blockoutNumber('position')(part)));
}

function withBlockoutOptions(command: Command): Command {
  return command
    .option('--blockout <file>', "a GLB or OBJ of terrain or buildings, in place of the layout's own")
    .option('--no-blockout', "leave the layout's blockout out")
    .option('--blockout-up <axis>', 'y or z, for an OBJ (default: guessed)', oneOf(['y', 'z']))
    .option('--blockout-at <x,y,z>', "where the blockout's origin lies", blockoutPlace)
    .option('--blockout-scale <factor>', "units for each of the blockout's own", blockoutNumber('scale'))
    .option('--blockout-turn <degrees>', 'turn the blockout, clockwise from above', blockoutNumber('turn'));
}

/** A subcommand whose first argument is a layout. Its options suit `loadLayout` and `print`. */
export function layoutCommand(program: Command, name: string, description: string): Command {
  const command = program
    .command(name)
    .description(description)
    .argument('<file>', 'a layout, in any format that Hoverline reads')
    .option('--json', 'print one JSON object')
    .option('--zones <xml>', "add the zones of an XML file to the layout's")
    .option(
      '--scale <units>',
      "units a metre, or for each of a drawing's own, for an import (default: chosen to fit)",
      numberFrom(...LINE_OPTION_LIMITS.scale),
    )
    .option(
      '--length <units>',
      "the lap's length, for a centre line, in place of --scale",
      numberFrom(...LINE_OPTION_LIMITS.length),
    )
    .option('--fit-scale', 'choose the scale of a NoLimits file too, which otherwise keeps its size')
    .option('--width <units>', "the floor's width, for an import", numberFrom(0.1, 1000))
    .option(
      '--up <y|z>',
      'the axis that is up in a CSV of points or an OBJ (default: guessed)',
      oneOf(['y', 'z']),
    )
    .option('--reverse', 'run a centre line the other way round')
    .option(
      '--path <n>',
      "which of a file's centre lines to take, as info lists them",
      wholeNumberFrom(0, 1_000_000),
    )
    .option('--flip-bank', 'bank a NoLimits 1 track or a table of points the other way')
    .option('--close', 'close a track whose end stops near its start, reaches it or passes it')
    .option('--sprint', 'mark the layout as meant to be open');
  return withBlockoutOptions(command);
}
