// A path as a row of gates, through each of which the racing line must pass.
import { Vec3 } from 'cannon-es';
import { RING } from '../../track/rings/ring-layout.ts';
import { ringValue } from '../../track/rings/rings.ts';
import type { Place, Span } from '../../track/span.ts';
import type { Stretch } from '../../track/ways/ways.ts';
import { type Edge, Floor } from '../collision/floor.ts';
import type { Course } from '../course.ts';
import { distanceAlong, flatten, normalizeOr } from '../vectors.ts';

export interface Gate extends Place {
  readonly centre: Vec3;
  readonly up: Vec3;
  readonly across: Vec3;
  /** Of the floor. */
  readonly width: number;
  /** The craft's centre may be this far along `across`. */
  low: number;
  high: number;
  /** Whether a teleporter, and no flight, leads from here to the next gate. */
  readonly teleports: boolean;
}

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
    teleports: span.from.teleporter,
  };
  if (span.modifiers) widenMouth(gate, floor, course);
  if (gate.high - gate.low < 2 * NO_ROOM) pin(gate, (gate.low + gate.high) / 2);
  return gate;
}

export function pin(gate: Gate, offset = Math.max(gate.low, Math.min(gate.high, 0))): void {
  gate.low = offset - NO_ROOM;
  gate.high = offset + NO_ROOM;
}

/** Level with the floor, so that a drop between a jump's ends does not count. */
function distanceBetween(gate: Gate, other: Gate): number {
  const step = other.centre.vsub(gate.centre);
  flatten(step, gate.up);
  return step.length();
}

/** The sections of a stretch at which to put gates; its end is the next stretch's start. */
function sectionsOf({ span, from, to }: Stretch, spacing: number, endsPath: boolean): number[] {
  const steps = span.isGap ? 1 : to - from;
  const count = Math.max(1, Math.round((span.length * steps) / Math.max(1, span.sections) / spacing));
  return Array.from({ length: count + (endsPath ? 1 : 0) }, (_, i) => from + (steps * i) / count);
}

/** Whether a host's gate lies between the posts of a junction, whose branch has its end gate at `end`. */
function barsJunction(gate: Gate, end: Gate): boolean {
  return Math.abs(distanceAlong(end.centre, gate.centre, gate.across.cross(gate.up))) < JUNCTION_ROOM;
}

/** Adds a gate, unless it crowds the last. A junction's or a teleporter's own gate displaces the other. */
function addGate(gates: Gate[], gate: Gate, spacing: number, course: Course): void {
  const last = gates.at(-1);
  if (last && !last.teleports) {
    const changes = last.span.route !== gate.span.route;
    const forks = changes && course.entrances.has(gate.span);
    const merges = changes && !forks && course.exits.has(last.span);
    const crowded = distanceBetween(last, gate) < spacing / 2;
    if (forks ? barsJunction(last, gate) : gate.teleports && crowded) gates.pop();
    else if (merges ? barsJunction(gate, last) : crowded) return;
  } else if (last && gate.teleports) return;
  gates.push(gate);
}

export function gatesOf(course: Course, path: readonly Stretch[]): Gate[] {
  if (path.length === 0) return [];
  const { closed, length } = course.lap;
  const spacing = Math.max(SPACING, length / MOST_GATES);
  const floor = new Floor(path[0].span);
  const gates: Gate[] = [];
  for (const stretch of path) {
    const { span } = stretch;
    const { teleporter } = span.from;
    const ends = !teleporter && (course.exits.has(span) || (!closed && stretch === path.at(-1)));
    for (const section of sectionsOf(stretch, spacing, ends)) {
      const gate = teleporter ? teleporterGate(floor, span, course) : gateAt(floor, span, section, course);
      addGate(gates, gate, spacing, course);
    }
  }
  if (closed && gates.length > 2) {
    // Closing the ring settles the last gate against the first.
    addGate(gates, gates[0], spacing, course);
    gates.pop();
  }
  for (let i = closed ? 0 : 1; i < gates.length; i++) avoidFold(gates.at(i - 1) as Gate, gates[i]);
  pinEnds(gates, closed);
  return gates;
}

/** Where the inner edge folds, neighbouring gates cross; the line must stay on this side of that. */
function avoidFold(gate: Gate, next: Gate): void {
  const step = next.centre.vsub(gate.centre);
  const closing = gate.across.vsub(next.across).dot(step);
  if (gate.teleports || closing === 0) return;
  const limit = (FOLD_SHARE * step.lengthSquared()) / closing;
  for (const each of [gate, next]) {
    if (limit > 0) each.high = Math.max(each.low + 2 * NO_ROOM, Math.min(each.high, limit));
    else each.low = Math.min(each.high - 2 * NO_ROOM, Math.max(each.low, limit));
  }
}

function pinEnds(gates: readonly Gate[], closed: boolean): void {
  if (!closed) pin(gates[0]);
  for (const [i, gate] of gates.entries()) {
    if (!gate.teleports) continue;
    for (let near = 1 - TELEPORTER_APPROACH; near <= TELEPORTER_APPROACH; near++) {
      const other = closed ? gates.at((i + near) % gates.length) : gates[i + near];
      if (other) pin(other);
    }
  }
}
