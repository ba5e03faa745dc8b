// A path as a row of gates, through each of which the racing line must pass.
import { Vec3 } from 'cannon-es';
import { RING } from '../../track/rings/ring-layout.ts';
import { ringValue } from '../../track/rings/rings.ts';
import type { Span } from '../../track/span.ts';
import type { Stretch } from '../../track/ways/ways.ts';
import { type Edge, Floor } from '../collision/floor.ts';
import type { Course } from '../course.ts';
import { distanceAlong, flatten, normalizeOr } from '../vectors.ts';
import { type Gate, GateRow, type Room, teleports } from './gate-row.ts';

const SPACING = 2;
/** Longer laps get wider spacing. */
const MOST_GATES = 200_000;
/** Kept between the craft's centre and a wall: its half width in a slide, and room for error. */
export const WALL_MARGIN = 0.75;
/** A host's gates this near a junction would bar the way into the branch. */
const JUNCTION_ROOM = 1.2;
/** How far on to the host's floor the line may swing in a junction's mouth. */
const MOUTH_ROOM = 2.5;
/** Gates on either side of a teleporter that hold the line straight down the middle. */
const TELEPORTER_APPROACH = 2;
/** The line goes no more than this share of the way to the centre of a bend. */
const FOLD_SHARE = 0.4;
const NO_ROOM = 0.01;

function roomTo(edge: Edge, across: Vec3): number {
  return (edge.clearance - WALL_MARGIN) / Math.max(0.3, Math.abs(edge.inward.dot(across)));
}

/** Where a branch's inner edge is open to its host, the two floors are one. */
function widenMouth(gate: Gate, floor: Floor, course: Course): void {
  const { span, section } = floor.place;
  const end = section < 1 ? course.entrances.get(span) : undefined;
  const junction = end ?? (section > span.sections - 1 ? course.exits.get(span) : undefined);
  for (const edge of [floor.left, floor.right]) {
    const opening = floor.openingAt(edge);
    const inMouth = opening?.kind === 'junction' && course.isBranchOf(span.route, opening.beyond.span.route);
    const host = inMouth ? opening.beyond : junction?.host;
    if (!host) continue;
    const toHost = new Vec3(...ringValue(host, RING.CENTRE)).vsub(gate.centre).unit();
    const room = MOUTH_ROOM * toHost.dot(gate.across) * edge.sign;
    if (edge.sign < 0) gate.low = Math.min(gate.low, room > 0 ? -room : Infinity);
    else gate.high = Math.max(gate.high, room > 0 ? room : -Infinity);
  }
}

/** A teleporter has no edges of its own to measure to, so its gate has the room of the floor that leads into it. */
function teleporterGate(floor: Floor, span: Span, course: Course): Gate {
  const { previous } = span;
  const { low, high } =
    previous && !previous.isGap
      ? gateAt(floor, previous, previous.sections, course)
      : { low: -NO_ROOM, high: NO_ROOM };
  return { ...gateAt(floor, span, 0, course), low, high };
}

function gateAt(floor: Floor, span: Span, section: number, course: Course): Gate {
  const [centre, up, across] = [new Vec3(), new Vec3(), new Vec3()];
  floor.moveTo(span, section);
  floor.read(RING.CENTRE, centre);
  floor.measure(centre);
  up.copy(floor.up);
  up.cross(floor.forward, across);
  normalizeOr(across, Vec3.UNIT_X);
  // Away from its ends, a jump leaves the line free to curve.
  const freedom = span.isGap ? span.length * section * (1 - section) : 0;
  const low = -roomTo(floor.left, across) - freedom;
  const gate = {
    span,
    section,
    centre,
    up,
    across,
    width: floor.left.clearance + floor.right.clearance,
    low,
    high: roomTo(floor.right, across) + freedom,
  };
  if (span.modifiers) widenMouth(gate, floor, course);
  if (gate.high - gate.low < 2 * NO_ROOM) Object.assign(gate, pinnedAt((gate.low + gate.high) / 2));
  return gate;
}

export const pinnedAt = (offset: number): Room => ({ low: offset - NO_ROOM, high: offset + NO_ROOM });

/** Level with the floor, so that a drop between a jump's ends does not count. */
function distanceBetween(gate: Gate, other: Gate): number {
  const step = other.centre.vsub(gate.centre);
  flatten(step, gate.up);
  return step.length();
}

const stepsOf = ({ span, from, to }: Stretch) => (span.isGap ? 1 : to - from);

/** Not counting one at its end, which is the next stretch's start. */
function countGates(stretch: Stretch, spacing: number): number {
  const { span } = stretch;
  return Math.max(1, Math.round((span.length * stepsOf(stretch)) / Math.max(1, span.sections) / spacing));
}

/** Whether a host's gate lies between the posts of a junction, whose branch has its end gate at `end`. */
function barsJunction(gate: Gate, end: Gate): boolean {
  return Math.abs(distanceAlong(end.centre, gate.centre, gate.across.cross(gate.up))) < JUNCTION_ROOM;
}

/** Adds a gate, unless it crowds the last. A junction's or a teleporter's own gate displaces the other. */
function addGate(gates: GateRow, gate: Gate, spacing: number, course: Course): void {
  const last = gates.count > 0 ? gates.at(gates.count - 1) : undefined;
  if (last && !teleports(last)) {
    const changes = last.span.route !== gate.span.route;
    const forks = changes && course.entrances.has(gate.span);
    const merges = changes && !forks && course.exits.has(last.span);
    const crowded = distanceBetween(last, gate) < spacing / 2;
    if (forks ? barsJunction(last, gate) : teleports(gate) && crowded) gates.count--;
    else if (merges ? barsJunction(gate, last) : crowded) return;
  } else if (last && teleports(gate)) return;
  gates.push(gate);
}

export function gatesOf(course: Course, path: readonly Stretch[]): GateRow {
  if (path.length === 0) return new GateRow(0);
  const { closed, length } = course.lap;
  const spacing = Math.max(SPACING, length / MOST_GATES);
  const floor = new Floor(path[0].span);
  const endGates = (stretch: Stretch) => {
    const { span } = stretch;
    return !span.from.teleporter && (course.exits.has(span) || (!closed && stretch === path.at(-1))) ? 1 : 0;
  };
  // With one more, for closing the ring.
  const gates = new GateRow(path.reduce((sum, each) => sum + countGates(each, spacing) + endGates(each), 1));
  for (const stretch of path) {
    const { span, from } = stretch;
    const count = countGates(stretch, spacing);
    for (let i = 0; i < count + endGates(stretch); i++) {
      const gate = span.from.teleporter
        ? teleporterGate(floor, span, course)
        : gateAt(floor, span, from + (stepsOf(stretch) * i) / count, course);
      addGate(gates, gate, spacing, course);
    }
  }
  if (closed && gates.count > 2) {
    // Closing the ring settles the last gate against the first.
    addGate(gates, gates.at(0), spacing, course);
    gates.count--;
  }
  for (let i = closed ? 0 : 1; i < gates.count; i++) avoidFold(gates, (i || gates.count) - 1, i);
  pinEnds(gates, closed);
  return gates;
}

/** Where the inner edge folds, neighbouring gates cross; the line must stay on this side of that. */
function avoidFold(gates: GateRow, first: number, second: number): void {
  const { lows, highs } = gates;
  const [gate, next] = [gates.at(first), gates.at(second)];
  const step = next.centre.vsub(gate.centre);
  const closing = gate.across.vsub(next.across).dot(step);
  if (teleports(gate) || closing === 0) return;
  const limit = (FOLD_SHARE * step.lengthSquared()) / closing;
  for (const i of [first, second]) {
    if (limit > 0) highs[i] = Math.max(lows[i] + 2 * NO_ROOM, Math.min(highs[i], limit));
    else lows[i] = Math.min(highs[i] - 2 * NO_ROOM, Math.max(lows[i], limit));
  }
}

function pinEnds(gates: GateRow, closed: boolean): void {
  const { count, lows, highs } = gates;
  const pin = (i: number) => gates.setRoom(i, pinnedAt(Math.max(lows[i], Math.min(highs[i], 0))));
  if (!closed) pin(0);
  for (let i = 0; i < count; i++) {
    if (!gates.teleportsAt(i)) continue;
    for (let near = i + 1 - TELEPORTER_APPROACH; near <= i + TELEPORTER_APPROACH; near++) {
      if (closed) pin((near + count) % count);
      else if (near >= 0 && near < count) pin(near);
    }
  }
}
