// Why a corner catches people.
import type { Corner, CornerCause, CornerFacts, CornerGround, CornerReason } from './corner.ts';

/** With less of each a lap, a corner catches hardly anyone. */
const [FEW_MISHAPS, LITTLE_TIME] = [0.1, 0.5];
/** Seconds of sight that a driver needs to steer into a corner, and more for each unit a second of speed to shed. */
const [SIGHT_TO_STEER, SIGHT_TO_SHED] = [0.9, 1 / 30];
/** Seconds in which a craft that has landed is still settling. */
const SETTLING = 1;
/** A tightening corner has this many times the radius early that it has late, and enough degrees to be felt. */
const [TIGHTENING, FELT_ANGLE] = [1.6, 60];
/** A floor is narrow below this width, or below this share of the way in. */
const [NARROW, PINCHED] = [3.5, 0.8];
/** One who keeps less than this share of their speed had to shed it, or the wall took it. */
const SLOWED = 0.8;
/** Seconds that it takes to cross the floor for the next corner. */
const CROSSING = 0.5;
/** A zone is felt below this multiple of grip or drag, or above this one of drag. */
const [FELT_LESS, FELT_MORE] = [0.8, 1.25];

const tenths = (value: number) => value.toFixed(1);
const whole = (value: number) => value.toFixed(0);

const speedShed = ({ entrySpeed, leastSpeed }: CornerFacts) =>
  entrySpeed === null || leastSpeed === null ? 0 : entrySpeed - leastSpeed;

const isClean = ({ wallHits, respawns }: CornerFacts) => wallHits + respawns < FEW_MISHAPS;
const isSlowed = (facts: CornerFacts) => speedShed(facts) > (1 - SLOWED) * (facts.entrySpeed ?? 0);

type Finding = (corner: Corner, facts: CornerFacts, ground: CornerGround) => string | false;

const falls: Finding = (_, { respawns, lostAtJumps }, { lacksWall }) => {
  if (respawns < FEW_MISHAPS) return false;
  const where = lostAtJumps >= respawns / 2 ? ' at a jump' : lacksWall ? ' where a wall is missing' : '';
  return `drivers fall${where}, ${tenths(respawns)} times a lap`;
};

const zone: Finding = (_, facts, { leastGrip, leastDrag, mostDrag }) => {
  const times = (multiple: number, what: string) => `${Number(multiple.toPrecision(2))} times the ${what}`;
  // More drag makes a corner easier, and is named only where it explains the speed or time that is lost.
  const effects = [
    leastGrip < FELT_LESS && times(leastGrip, 'grip'),
    leastDrag < FELT_LESS && times(leastDrag, 'drag'),
    mostDrag > FELT_MORE && (isSlowed(facts) || isClean(facts)) && times(mostDrag, 'drag'),
  ].filter(Boolean);
  return effects.length > 0 && `a zone gives ${effects.join(' and ')}`;
};

const CAUSES: Record<CornerCause, Finding> = {
  falls,
  zone,
  unseen: (_, facts) =>
    facts.warningSeconds !== null &&
    facts.warningSeconds < SIGHT_TO_STEER + SIGHT_TO_SHED * speedShed(facts) &&
    `unseen until ${tenths(facts.warningSeconds)} s before it turns`,
  tightening: ({ radii: [early, late], radius, angle }) =>
    early > TIGHTENING * late &&
    angle > FELT_ANGLE &&
    `tightening from a radius of ${whole(early)} to ${whole(radius)}`,
  narrow: ({ width, approachWidth }) =>
    width < PINCHED * approachWidth
      ? `narrowing from ${tenths(approachWidth)} to ${tenths(width)} wide`
      : width < NARROW && `narrow, at ${tenths(width)} wide`,
  'after-landing': (_, { secondsSinceLanding: seconds }) =>
    seconds !== null &&
    seconds < SETTLING &&
    (seconds < 0.05 ? 'already turning at the landing' : `only ${tenths(seconds)} s after a landing`),
};

/** What else is true of a corner that has none of the causes. */
function plainly({ angle, radius, width, runUp }: Corner, facts: CornerFacts): string {
  const { entrySpeed, leastSpeed } = facts;
  if (entrySpeed !== null && leastSpeed !== null && isSlowed(facts))
    return `too fast for a radius of ${whole(radius)}: drivers arrive at ${whole(entrySpeed)} and drop to ${whole(leastSpeed)}`;
  if (entrySpeed !== null && runUp !== null && runUp < CROSSING * entrySpeed)
    return 'straight out of the last corner, with no time to line up';
  return `hard to hold: ${whole(angle)}° at a radius of ${whole(radius)}, on floor ${tenths(width)} wide`;
}

/** Null where it catches hardly anyone. */
export function reasonFor(corner: Corner, facts: CornerFacts, ground: CornerGround): CornerReason | null {
  if (isClean(facts) && facts.timeLost < LITTLE_TIME) return null;
  const found = (Object.keys(CAUSES) as CornerCause[]).flatMap((cause) => {
    const words = CAUSES[cause](corner, facts, ground);
    return words ? [{ cause, words }] : [];
  });
  const words = found.map(({ words }) => words).join('; ') || plainly(corner, facts);
  return { causes: found.map(({ cause }) => cause), words: words[0].toUpperCase() + words.slice(1) };
}
