// The programmes of time trials and of races, told apart without loading either.
import type { RaceReplay } from '../sim/field/race-replay.ts';
import type { Programme } from './play-session.ts';
import type { RaceProgramme } from './race/race-session.ts';
import type { Recording } from './run.ts';

export type AnyProgramme = Programme | RaceProgramme;

export const isOfRace = (replay: Recording): replay is RaceReplay => 'field' in replay;

export const isRace = (programme: AnyProgramme): programme is RaceProgramme =>
  programme.replay ? isOfRace(programme.replay) : 'order' in programme;

/** The programme that shows a replay of either kind. */
export const showingOf = (replay: Recording) => ({ replay }) as AnyProgramme;
