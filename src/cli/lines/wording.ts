// What the command line says of a centre line's reading.
import type { Guessed, ImportSource, LineSource, ReadOptions } from '../../formats/format.ts';
import { table } from '../../formats/io/table.ts';
import { counted, oneLine } from '../../formats/io/text.ts';
import { longestPaths, sizeOfPath } from '../../formats/line-options.ts';

const MOST_PATHS = 20;

const OVERRULED_BY: Partial<Record<Guessed, string>> = {
  scale: '--scale or --length',
  width: '--width',
  up: '--up',
  path: '--path',
  direction: '--reverse',
  bank: '--flip-bank',
};

/** Each guess, with the option that overrules it. */
export function guessLines(line?: LineSource): string[] {
  if (!line?.guesses.length) return [];
  const hint = (about: Guessed) => (OVERRULED_BY[about] ? ` (${OVERRULED_BY[about]})` : '');
  return ['', 'Guessed', ...line.guesses.map(({ about, text }) => `  ${oneLine(text)}${hint(about)}`)];
}

export function pathLines(line?: LineSource): string[] {
  if (!line || line.paths.length < 2) return [];
  const listed = longestPaths(line, MOST_PATHS);
  const rows = listed.map((index) => {
    const { name, closed } = line.paths[index];
    return [
      index,
      sizeOfPath(line, index),
      closed ? 'closed' : 'open',
      index === line.path ? 'yes' : '',
      name,
    ];
  });
  const more = line.paths.length - listed.length;
  return [
    '',
    ...table([['Path', 'Length', 'Ends', 'Taken', 'Name'], ...rows]),
    ...(more > 0 ? [`and ${counted(more, 'shorter path')}`] : []),
  ];
}

/** A line for each option that was given and changed nothing. */
export function idleOptions(options: ReadOptions, source?: ImportSource): string[] {
  if (source?.line) {
    const settled = options.up && !source.line.up;
    return settled ? ['--up has no effect, since this file says which way is up'] : [];
  }
  return (['length', 'up', 'reverse', 'path'] as const)
    .filter((name) => options[name] !== undefined)
    .map((name) => `--${name} has no effect, since this is not a centre line`);
}
