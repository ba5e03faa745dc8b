// How a command that can fly a replay is told to: by --replay, or by the replay in the layout's place.
import { type Command, Option } from 'commander';
import { markOf } from '../../formats/marks.ts';
import { InputError } from '../../layout/input-error.ts';
import { isLink, readInput } from '../files.ts';
import type { ReplayFiles, ReplayOptions } from './replay-flight.ts';

/** `overridden` are the options that a replay has its own answer to. */
export function addReplayOptions(
  command: Command,
  description: string,
  overridden: readonly string[],
): Command {
  command.registeredArguments[0].argOptional();
  return command
    .addOption(new Option('--replay <file>', description).conflicts([...overridden]))
    .option('--this-layout', "fly the replay's controls on the file, even if that has changed since");
}

/** The replay to fly, or if there is none the layout's path. */
export async function replayOrLayout(
  file: string | undefined,
  command: Command,
  overridden: readonly string[],
): Promise<ReplayFiles | string> {
  const { replay } = command.opts<ReplayOptions>();
  if (replay !== undefined) return { path: replay, file };
  if (file === undefined) throw new InputError("missing required argument 'file'");
  if (isLink(file)) return file;
  const mark = markOf(await readInput(file));
  if (mark !== 'replay' && mark !== 'race') return file;
  const flag = overridden.find((name) => command.getOptionValueSource(name) === 'cli');
  if (flag) throw new InputError(`${file}: this is a replay, which cannot be used with --${flag}`);
  return { path: file };
}
