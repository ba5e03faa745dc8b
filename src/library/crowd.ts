// What the Crowd window works out, for a program: the crowd, one of its players, the corners and the sight lines.
import type { Layout, RouteId } from '../layout/layout.ts';
import { SPEED_CLASSES, type SpeedClass } from '../layout/modes.ts';
import { cornersOf } from '../playtest/corners/corners.ts';
import { flyCrowd } from '../playtest/crowd/crowd.ts';
import { type ExampleReading, exampleScale as readingsIn } from '../playtest/crowd/example-scale.ts';
import { fullOrder, MOST_SEED } from '../playtest/crowd/order.ts';
import type { CrowdOrder } from '../playtest/crowd/reports.ts';
import { type CrowdSummary, type NumberedCorner, numbered, summaryOf } from '../playtest/crowd/summary.ts';
import type { Controls } from '../sim/controls.ts';
import { Player as Model } from '../sim/drivers/players/player.ts';
import { SKILLS, type Skill } from '../sim/drivers/players/skills.ts';
import { racingLine } from '../sim/drivers/racing-line.ts';
import { sightAlong } from '../sim/drivers/sight/sight.ts';
import type { Simulation } from '../sim/simulation.ts';
import { type Where, whereIs } from '../track/checks/places.ts';
import type { Track } from '../track/track.ts';
import { checkChoice, checkWhole, routeWith, withinLimits } from './arguments.ts';
import { onOwnThread } from './own-thread.ts';
import type { Cancellable } from './playtest.ts';

export interface CrowdOptions extends CrowdOrder, Cancellable {
  /** Another layout to compare with. The same players fly it, in the same class. */
  readonly baseline?: Layout;
}

/** Flies modelled players round the lap and its detours. They are a model, held to no people's laps. */
export async function crowd(
  layout: Layout,
  { baseline, signal, ...asked }: CrowdOptions = {},
): Promise<CrowdSummary> {
  const order = fullOrder(withinLimits(layout), asked);
  if (baseline) withinLimits(baseline);
  return onOwnThread(signal, async (pool, own) => {
    const fly = (flown: Layout) => flyCrowd(pool, flown, order, { signal: own });
    return summaryOf(await fly(layout), baseline && (await fly(baseline)));
  });
}

/** The bundled examples' readings, easiest first: of the default crowd, in the default ship and physics. */
export function exampleScale(speedClass: SpeedClass): ExampleReading[] {
  checkChoice('the speed class', speedClass, SPEED_CLASSES);
  return readingsIn(speedClass);
}

export interface PlayerOptions {
  readonly skill: Skill;
  /** Of the crowd that the player is from; 1 unless given. */
  readonly seed?: number;
  /** Among that crowd's players of the skill; 0 unless given. */
  readonly number?: number;
  /** A route to take on every lap, such as a shortcut. */
  readonly via?: RouteId;
}

/** One modelled player: `sim.step(player.drive())`. */
export class Player {
  /** @internal */
  private readonly model: Model;

  constructor(sim: Simulation, { skill, seed = 1, number = 0, via }: PlayerOptions) {
    checkChoice('the skill', skill, SKILLS);
    checkWhole('the seed', seed, [0, MOST_SEED]);
    checkWhole("the player's number", number, [0, MOST_SEED]);
    if (via !== undefined) routeWith(sim.track.layout, via);
    this.model = new Model(sim, { skill, seed, number }, via);
  }

  /** The controls for the coming tick. The object is reused. */
  drive(): Readonly<Controls> {
    return this.model.drive();
  }
}

/** The lap's corners, by geometry alone. Each one's route, node and position are those of its apex. */
export function findCorners(track: Track): NumberedCorner[] {
  return cornersOf(track).map(numbered);
}

export interface SightLine extends Where {
  /** How far on along the line the chase camera shows the floor. */
  readonly ahead: number;
}

/** The sight from points of the autopilot's line, in order: round the lap, or by way of the route `via`. */
export function sightLines(track: Track, via?: RouteId): SightLine[] {
  if (via !== undefined) routeWith(track.layout, via);
  const line = racingLine(track, via);
  const { points } = line;
  return Array.from(sightAlong(track, via), (ahead, i) => ({
    ...whereIs(track, line.placeOf(i)),
    position: [points[3 * i], points[3 * i + 1], points[3 * i + 2]],
    ahead,
  }));
}
