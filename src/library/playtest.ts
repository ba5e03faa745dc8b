// What the Playtest, Problems and Tuning windows work out, for a program.

import { changeNodes } from '../edits/changes.ts';
import { reserveIds } from '../layout/create.ts';
import { InputError } from '../layout/input-error.ts';
import type { Layout, NodeId } from '../layout/layout.ts';
import { LIMITS } from '../layout/limits.ts';
import { SPEED_CLASSES, type SpeedClass } from '../layout/modes.ts';
import { ZONE_NUMBERS } from '../layout/zone.ts';
import { tiltsForClass } from '../playtest/bank-for-class.ts';
import type { CrowdOrder } from '../playtest/crowd/reports.ts';
import { detoursOf } from '../playtest/detours.ts';
import { type Fit, fitToJump as fitGravity } from '../playtest/fit/fit-jump.ts';
import { fitJumpZone as fitEngines, type JumpZoneFit } from '../playtest/fit/fit-jump-zone.ts';
import { type Jump, jumpsOf } from '../playtest/jumps/jumps.ts';
import { playtest as flyLaps } from '../playtest/playtest.ts';
import type { Detour, Laps } from '../playtest/reports.ts';
import { survey } from '../playtest/survey.ts';
import {
  isOfJumpZone,
  JUMP_ZONE_NUMBERS,
  type JumpZoneSweep,
  MOST_STEPS,
  runSweep,
  type Sweep,
  type SweepPoint,
} from '../playtest/sweep.ts';
import { judge } from '../playtest/verdict/judge.ts';
import type { Verdict } from '../playtest/verdict/verdict.ts';
import { MOST_LAPS } from '../sim/tick.ts';
import type { Problem } from '../track/checks/problem.ts';
import { isJump } from '../track/span.ts';
import { Track } from '../track/track.ts';
import {
  checkChoice,
  checkRange,
  checkWhole,
  jumpZoneWith,
  nodesWith,
  nodeWith,
  withinLimits,
  zoneWith,
} from './arguments.ts';
import { onOwnThread } from './own-thread.ts';

export interface Cancellable {
  /** Rejects the promise with its reason, once the lap in flight has ended. */
  readonly signal?: AbortSignal;
}

export interface LapOptions extends Cancellable {
  /** By default all five. */
  readonly classes?: readonly SpeedClass[];
  /** Of a circuit; 1 unless given. */
  readonly laps?: number;
}

export interface Playtest extends Laps {
  /** Each jump, as all the classes take it. */
  readonly jumps: readonly Jump[];
  /** @deprecated Always empty, since every detour is flown. */
  readonly unflownDetours: readonly Detour[];
}

function checkedOptions({ classes = SPEED_CLASSES, laps = 1, signal }: LapOptions): LapOptions {
  if (classes.length === 0) throw new InputError('no speed classes were given');
  for (const speedClass of classes) checkChoice('a speed class', speedClass, SPEED_CLASSES);
  checkWhole('the number of laps', laps, [1, MOST_LAPS]);
  return { classes, laps, signal };
}

function fly(
  layout: Layout,
  detours: readonly Detour[],
  options: LapOptions & { detailed?: boolean },
): Promise<Laps> {
  return onOwnThread(options.signal, (pool, signal) =>
    flyLaps(pool, layout, detours, { ...options, signal }),
  );
}

/** Flies the autopilot round the lap and its detours, in each class and the layout's other play settings. */
export async function playtest(layout: Layout, options: LapOptions = {}): Promise<Playtest> {
  const detours = detoursOf(new Track(withinLimits(layout)));
  const laps = await fly(layout, detours, checkedOptions(options));
  return { ...laps, jumps: jumpsOf(laps), unflownDetours: [] };
}

export interface CheckOptions extends Cancellable {
  /** False judges by geometry alone. */
  readonly fly?: boolean;
}

/** The verdict of `hoverline check` and of the page. */
export async function check(
  layout: Layout,
  { signal, fly: flying = true }: CheckOptions = {},
): Promise<Verdict> {
  signal?.throwIfAborted();
  return judge(
    new Track(withinLimits(layout)),
    flying ? (detours) => fly(layout, detours, { signal }) : null,
  );
}

/** The problems of `check`, errors first. */
export async function findProblems(layout: Layout, options: CheckOptions = {}): Promise<Problem[]> {
  return [...(await check(layout, options)).problems];
}

export interface SweepOptions extends LapOptions {
  /** Also flies this crowd at each value, after all the laps; `{}` is the default crowd. */
  readonly crowd?: CrowdOrder;
  /** Called as each value's laps end, and again when it gets a crowd's reading. */
  readonly onPoint?: (point: SweepPoint) => void;
}

/** Flies the classes at each of a range of values of one zone's setting, or of a jump zone's engine or push. */
export async function sweep(
  layout: Layout,
  range: Sweep | JumpZoneSweep,
  options: SweepOptions = {},
): Promise<SweepPoint[]> {
  (isOfJumpZone(range.setting) ? jumpZoneWith : zoneWith)(withinLimits(layout), range.zone);
  checkChoice('the setting', range.setting, [...ZONE_NUMBERS, ...JUMP_ZONE_NUMBERS]);
  for (const end of ['from', 'to'] as const)
    checkRange(`"${end}"`, range[end], [-LIMITS.setting, LIMITS.setting]);
  checkWhole('the number of steps', range.steps, [1, MOST_STEPS]);
  return onOwnThread(options.signal, (pool, signal) =>
    runSweep(
      pool,
      layout,
      range,
      { ...checkedOptions({ ...options, signal }), crowd: options.crowd },
      options.onPoint,
    ),
  );
}

function jumpToFit(layout: Layout, lip: NodeId) {
  const { routeIndex, nodeIndex } = nodeWith(layout, lip);
  const track = new Track(withinLimits(layout));
  const gap = track.spanFrom(lip);
  if (!gap || !isJump(gap)) throw new InputError(`no jump leaves route ${routeIndex}, node ${nodeIndex}`);
  reserveIds(layout);
  return { site: { id: lip } };
}

/** Finds the mildest gravity with which every class takes the jump that leaves node `lip`, with room to spare. */
export async function fitToJump(layout: Layout, lip: NodeId, { signal }: Cancellable = {}): Promise<Fit> {
  const jump = jumpToFit(layout, lip);
  return onOwnThread(signal, (pool, own) => fitGravity(pool, layout, jump, { signal: own }));
}

/** Does the same with a jump zone, which changes the engine of only those classes that need it. */
export async function fitJumpZone(
  layout: Layout,
  lip: NodeId,
  { signal }: Cancellable = {},
): Promise<JumpZoneFit> {
  const jump = jumpToFit(layout, lip);
  return onOwnThread(signal, (pool, own) => fitEngines(pool, layout, jump, { signal: own }));
}

/** Banks each node so that the class, at the speed with which it passes, needs no grip for the turn. */
export async function bankForClass(
  layout: Layout,
  ids: readonly NodeId[],
  speedClass: SpeedClass,
  { signal }: Cancellable = {},
): Promise<Layout> {
  const places = nodesWith(layout, ids);
  const surveyed = survey(new Track(withinLimits(layout)));
  const laps = await fly(layout, surveyed.detours, {
    ...checkedOptions({ classes: [speedClass], signal }),
    detailed: true,
  });
  const tilts = tiltsForClass(layout, { ...laps, survey: surveyed }, speedClass, places);
  return changeNodes(layout, places, (_, order) => ({ tilt: tilts[order] }));
}
