// Races of up to eight craft, for a program: whole, a tick at a time, and from a replay.
import { encodeText } from '../formats/io/text.ts';
import * as files from '../formats/recordings/race-file.ts';
import { InputError } from '../layout/input-error.ts';
import type { Layout } from '../layout/layout.ts';
import { SPEED_CLASSES, type SpeedClass } from '../layout/modes.ts';
import { MOST_SEED } from '../playtest/crowd/order.ts';
import type { Controls } from '../sim/controls.ts';
import {
  FIELD_SKILLS,
  type FieldSkill,
  MOST_RACE_LAPS,
  MOST_RIVALS,
  USUAL_RACE,
} from '../sim/field/entrants.ts';
import type { Field } from '../sim/field/field.ts';
import { Incidents } from '../sim/field/incidents.ts';
import { Race as HeldRace } from '../sim/field/race.ts';
import { RacePlayback as Playback, type RaceReplay } from '../sim/field/race-replay.ts';
import { raceToEnd, type Standings, standingsOf } from '../sim/field/standings.ts';
import type { Simulation } from '../sim/simulation.ts';
import { Track } from '../track/track.ts';
import { checkChoice, checkWhole, withinLimits } from './arguments.ts';

export { readRaceReplay } from '../formats/recordings/race-file.ts';

export interface FieldOptions {
  /** The craft beside the first, up to 7; 7 unless given. */
  readonly rivals?: number;
  /** `mixed` unless given. */
  readonly skill?: FieldSkill;
  /** 3 unless given. An open layout has only one. */
  readonly laps?: number;
  /** Picks the players; 1 unless given. */
  readonly seed?: number;
  /** The layout's unless given. */
  readonly speedClass?: SpeedClass;
}

function hold(layout: Layout, options: FieldOptions, person: boolean): HeldRace {
  const { play, zones } = withinLimits(layout);
  const {
    rivals = USUAL_RACE.rivals,
    skill = USUAL_RACE.skill,
    laps = USUAL_RACE.laps,
    seed = USUAL_RACE.seed,
    speedClass = play.speedClass,
  } = options;
  checkWhole('rivals', rivals, [0, MOST_RIVALS]);
  checkChoice('skill', skill, FIELD_SKILLS);
  checkWhole('laps', laps, [1, MOST_RACE_LAPS]);
  checkWhole('seed', seed, [0, MOST_SEED]);
  checkChoice('speedClass', speedClass, SPEED_CLASSES);
  const conditions = { play: { ...play, speedClass }, zones };
  return new HeldRace(new Track(layout), conditions, { rivals, skill, laps, seed, person });
}

/** Races modelled players, as fast as it can be computed. They are a model, held to no people's laps. */
export function race(layout: Layout, options: FieldOptions = {}): Standings {
  return raceToEnd(hold(layout, options, false));
}

/** What a race and its playback share. */
abstract class SteppedRace {
  /** From the front of the grid, to read and not to step. */
  readonly sims: readonly Simulation[];
  /** @internal */
  protected readonly incidents = new Incidents();

  /** @internal */
  readonly field: Field;

  /** @internal */
  constructor(field: Field) {
    this.field = field;
    this.sims = field.racers.map(({ sim }) => sim);
  }

  /** Seconds since the start. */
  get time(): number {
    return this.field.time;
  }

  standings(): Standings {
    return standingsOf(this.field, this.incidents);
  }
}

/** A race that is flown a tick at a time, and recorded. */
export class Race extends SteppedRace {
  /** With `own: true`, the craft that `step` is given controls for. It starts last. */
  readonly own: Simulation | undefined;
  /** @internal */
  private readonly race: HeldRace;

  constructor(layout: Layout, options: FieldOptions & { readonly own?: boolean } = {}) {
    const race = hold(layout, options, options.own === true);
    super(race.field);
    this.race = race;
    this.own = race.person?.sim;
  }

  /** Whether every craft has finished or is out, or ten hours have passed. `step` then does nothing. */
  get done(): boolean {
    return this.race.done;
  }

  /** A modelled expert flies your craft on a tick that is given no controls, and after its finish. */
  step(controls?: Readonly<Controls>): void {
    const { race } = this;
    if (controls && !this.own)
      throw new InputError('every craft of this race is modelled; give it `own: true`');
    if (race.done) return;
    race.step(controls);
    this.incidents.observe(race.field);
  }

  /** The race so far. */
  replay(): RaceReplay {
    return this.race.replay();
  }
}

/** Flies a race again, on the layout that its replay carries. */
export class RacePlayback extends SteppedRace {
  /** @internal */
  private readonly playback: Playback;

  constructor(replay: RaceReplay) {
    const playback = new Playback(new Track(replay.layout), replay);
    super(playback.field);
    this.playback = playback;
  }

  get done(): boolean {
    return this.playback.done;
  }

  step(): void {
    const { playback } = this;
    if (playback.done) return;
    playback.step();
    this.incidents.observe(playback.field);
  }
}

export function writeRaceReplay(replay: RaceReplay): Uint8Array {
  return encodeText(files.writeRaceReplay(replay));
}
