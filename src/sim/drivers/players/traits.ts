// What a modelled player is like. docs/crowd.md says where the figures come from.
import { branchSeed, Chance } from '../../../math/chance.ts';
import { lerp, modulo } from '../../../math/scalar.ts';
import type { PadHabit } from '../pads/seeking.ts';
import { type Identity, SKILLS, type Skill } from './skills.ts';

/** Each trait at the four bounds of the three skills: the worst novice first, and the best expert last. */
const LADDERS = {
  /** Seconds from the picture to the hands. */
  delay: [0.32, 0.26, 0.2, 0.15],
  /** Standard deviations of what is seen: the place across the floor in units, and the course in radians. */
  placeError: [0.3, 0.22, 0.14, 0.07],
  courseError: [0.022, 0.016, 0.01, 0.005],
  /** In seconds: of how soon the road ahead will come. */
  timingError: [0.13, 0.09, 0.055, 0.015],
  /** As shares: of a bend's sharpness, of the speed, and of what the hands mean to do. */
  bendError: [0.16, 0.12, 0.07, 0.03],
  speedError: [0.1, 0.07, 0.04, 0.02],
  handError: [0.2, 0.15, 0.1, 0.05],
  /** Seconds for which a bend must be in view to be read in full. */
  reading: [0.9, 0.7, 0.5, 0.4],
  /** Radians a second at which a drift off the line is mended. */
  briskness: [2.2, 2.6, 3.2, 3.8],
  /** Seconds for which a key stays up or down at least. */
  tap: [0.12, 0.1, 0.07, 0.04],
  /** The shares of one airbrake, and of pitch in the air, that the player has learnt to use. */
  airbrake: [0.1, 0.4, 0.7, 0.9],
  pitch: [0.3, 0.9, 1, 1],
  /** The share of the craft's turning on which the player counts when choosing a speed. */
  nerve: [0.75, 0.8, 0.85, 0.92],
  /** Seconds: the standard deviation of the player's line is about the distance flown in this time. */
  scatter: [0.026, 0.017, 0.01, 0.006],
} as const;

/** How much of an unseen bend is remembered, by the worst and the best of each skill. */
const KNOWLEDGE = { novice: [0, 0], regular: [0.4, 0.8], expert: [1, 1] } as const;

export interface PlayersPadHabit extends PadHabit {
  /** Seconds for which a pad must be in view, to be read and steered for. Those who know the track need none. */
  readonly notice: number;
}

export const PAD_HABITS: Readonly<Record<Skill, PlayersPadHabit>> = {
  novice: { notice: 1.6, inset: 0.3, toll: 0.04, steering: 0.7, airbrake: 0.15 },
  regular: { notice: 0.8, inset: 0.3, toll: 0.04, steering: 0.75, airbrake: 0.3 },
  expert: { notice: 0, inset: 0.35, toll: 0.02, steering: 0.9, airbrake: 0.7 },
};

const KEYBOARD_SHARE = 0.5;
/** No trait is quite what the player's standing would have it be. */
const QUIRK = 0.05;

/** Irrational steps spread any number of players evenly, so a small crowd is a fair sample of its skill. */
const [STANDING_STEP, DEVICE_STEP, CAUTION_STEP] = [(Math.sqrt(5) - 1) / 2, Math.SQRT2 - 1, Math.sqrt(3) - 1];
/** The standard deviations of their own scatter that players keep from a wall. */
const CAUTION = [2.5, 3.5] as const;

export interface Traits extends Readonly<Record<keyof typeof LADDERS, number>> {
  readonly knowledge: number;
  readonly caution: number;
  readonly keyboard: boolean;
  /** Of all the player's errors. */
  readonly seed: number;
}

export function traitsOf({ skill, seed, number }: Identity): Traits {
  const rung = SKILLS.indexOf(skill);
  const crowd = new Chance(branchSeed(branchSeed(0, seed), rung));
  const spread = (step: number) => modulo(crowd.share() + number * step, 1);
  const [standing, device, caution] = [STANDING_STEP, DEVICE_STEP, CAUTION_STEP].map(spread);
  const own = new Chance(branchSeed(crowd.seed, number));
  const climbed = Object.entries(LADDERS).map(([name, ladder]) => [
    name,
    lerp(ladder[rung], ladder[rung + 1], standing) * (1 + QUIRK * own.deviate()),
  ]);
  const [least, most] = KNOWLEDGE[skill];
  // A spread would give players objects of several shapes, and each new one has their code compiled again.
  return Object.assign(Object.fromEntries(climbed), {
    knowledge: lerp(least, most, standing),
    caution: lerp(CAUTION[0], CAUTION[1], caution),
    keyboard: device < KEYBOARD_SHARE,
    seed: own.seed,
  });
}
