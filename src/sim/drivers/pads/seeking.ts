// Which pads a driver goes for. Each that the line misses is tried on paper, and kept if the lap comes out quicker.
import type { RouteId } from '../../../layout/layout.ts';
import { courseOf } from '../../course.ts';
import type { Simulation } from '../../simulation.ts';
import { GateRow } from '../gate-row.ts';
import { gatesOf, pinnedAt } from '../gates.ts';
import { Line } from '../line.ts';
import { pathOf } from '../path.ts';
import { type PadOnTheWay, RacingLine, racingLine } from '../racing-line.ts';
import { LinesByFlight } from './lines-by-flight.ts';
import { isWithin, type Reach, reachOf } from './reach.ts';
import { Sketch } from './sketch.ts';

/** How a driver weighs a pad. */
export interface PadHabit {
  /** How far inside its edge they aim. */
  readonly inset: number;
  /** Seconds that it must save to be worth the trouble. */
  readonly toll: number;
  /** The shares of the craft's steering, and of its airbrake, on which they count. */
  readonly steering: number;
  readonly airbrake: number;
}

const AUTOPILOT: PadHabit = { inset: 0.2, toll: 0.01, steering: 1, airbrake: 1 };

/** A bend to a pad is drawn over this many points each way. */
const SWERVE = 16;
/** Points that hold each end of it to the line, in place and in heading. */
const HELD = 2;
/** A gate that is left narrower than this has no room for the pad. */
const NARROWEST = 0.02;

/** The points within a swerve of one, none of them twice. */
function pointsAbout(line: RacingLine, point: number): number[] {
  const points = [point];
  for (let i = 0; i < Math.min(SWERVE, line.count / 2 - 1); i++) {
    const [first, last] = [points[0], points[points.length - 1]];
    if (line.before(first) !== first) points.unshift(line.before(first));
    if (line.after(last) !== last) points.push(line.after(last));
  }
  return points;
}

/** Narrows the gates on either side of a pad to its reach, unless either has no room there. */
function aim(gates: GateRow, at: readonly number[], { low, high }: Reach): boolean {
  const aimed = at.map((i) => ({
    low: Math.max(gates.lows[i], low),
    high: Math.min(gates.highs[i], high),
  }));
  if (aimed.some((gate) => gate.high - gate.low < NARROWEST)) return false;
  for (const [n, i] of at.entries()) gates.setRoom(i, aimed[n]);
  return true;
}

/** Narrows the gates of a line to those of `pads` that pay, and returns them. */
export function gatesForPads(
  line: RacingLine,
  gates: GateRow,
  pads: readonly PadOnTheWay[],
  sim: Simulation,
  { inset, toll, steering, airbrake }: PadHabit,
): GateRow {
  const { solidPads, steerSpeed, airbrakeTurn } = sim.handling;
  const sketch = new Sketch(line, sim, {
    ...sim.handling,
    steerSpeed: steering * steerSpeed,
    airbrakeTurn: airbrake * airbrakeTurn,
  });
  const targets = pads.map(({ point, row }) => ({
    at: [point, line.after(point)],
    reach: reachOf(row, solidPads, inset),
  }));
  type Target = (typeof targets)[number];

  const isOnTheLine = ({ at, reach }: Target) => at.every((i) => isWithin(reach, sketch.offsets[i]));
  const pays = ({ at, reach }: Target) => {
    const points = pointsAbout(line, at[0]);
    const trial = new GateRow(points.length);
    for (const [i, point] of points.entries()) {
      trial.push(gates.at(point));
      if (i < HELD || i >= points.length - HELD) trial.setRoom(i, pinnedAt(sketch.offsets[point]));
    }
    const inTrial = at.map((point) => points.indexOf(point));
    return (
      !inTrial.includes(-1) &&
      aim(trial, inTrial, reach) &&
      sketch.improve(points, new Line(trial, false), toll)
    );
  };

  // Those that cost nothing come first, so that no bend to another loses them.
  for (const target of targets) if (isOnTheLine(target)) aim(gates, target.at, target.reach);
  for (const target of targets) if (isOnTheLine(target) || pays(target)) aim(gates, target.at, target.reach);
  return gates;
}

/** Room for every class, on the lap and a detour; where that would take too much memory, for one class. */
const lines = new LinesByFlight<RacingLine>(10, 2);

/** The racing line, bent to the pads that pay in this craft. */
export function autopilotLine(sim: Simulation, via?: RouteId): RacingLine {
  const { track } = sim;
  const plain = racingLine(track, via);
  if (plain.pads.length === 0) return plain;
  return lines.get(sim, `${via}`, () => {
    const [course, path] = [courseOf(track), pathOf(track, via)];
    return new RacingLine(
      course,
      path,
      gatesForPads(plain, gatesOf(course, path), plain.pads, sim, AUTOPILOT),
    );
  });
}
