import { chordLabel } from './chords.ts';
import type { Command, Commands } from './commands.ts';

/** A command's first chord as a person reads it, or nothing. */
export function keyHint(commands: Commands, command: Command): string {
  return chordLabel(commands.keysOf(command)[0] ?? '');
}
