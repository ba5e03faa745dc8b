// The bundled examples' readings, against which a layout's own can be judged.
import { differsFromDefault } from '../../layout/key-kinds.ts';
import { PLAY_KEYS } from '../../layout/keys.ts';
import type { PlaySettings } from '../../layout/layout.ts';
import type { SpeedClass } from '../../layout/modes.ts';
// Written by scripts/example-scale.mjs.
import table from './example-scale.json';

export interface ExampleReading {
  readonly name: string;
  /** Of the default crowd, in the default play settings. */
  readonly difficulty: number;
}

const READINGS: Readonly<Record<string, Readonly<Record<SpeedClass, number>>>> = table;

/** Easiest first. */
export function exampleScale(speedClass: SpeedClass): ExampleReading[] {
  return Object.entries(READINGS)
    .map(([name, readings]) => ({ name, difficulty: readings[speedClass] }))
    .sort((a, b) => a.difficulty - b.difficulty);
}

/** Whether a layout is flown as the examples were: in any class, but with no other play setting changed. */
export function fliesLikeExamples(play: PlaySettings): boolean {
  return !PLAY_KEYS.rows.some((row) => row.key !== 'speedClass' && differsFromDefault(play, row));
}
