import { floorIsDrawn, standingWall } from '../../track/rings/rings.ts';
import { SIDES, type Span } from '../../track/span.ts';

/** What the track's shaders are told about a span, a bit each. */
export const MARK = {
  LEFT_WALL: 1 << 0,
  RIGHT_WALL: 1 << 1,
  MAGLOCK: 1 << 2,
  NO_TILT_LOCK: 1 << 3,
  OUT_OF_BOUNDS: 1 << 4,
  LIP: 1 << 5,
  LANDING: 1 << 6,
  PORTAL_IN: 1 << 7,
  PORTAL_OUT: 1 << 8,
  MODIFIED: 1 << 9,
  START: 1 << 10,
  ACTIVE_ROUTE: 1 << 11,
  HIGHLIGHTED: 1 << 12,
  PAINTED: 1 << 13,
  RECHARGE: 1 << 14,
} as const;

/** Those that put a pattern on the floor. */
export const FLOOR_MARKS =
  MARK.MAGLOCK |
  MARK.NO_TILT_LOCK |
  MARK.OUT_OF_BOUNDS |
  MARK.RECHARGE |
  MARK.START |
  MARK.LIP |
  MARK.LANDING |
  MARK.PORTAL_IN |
  MARK.PORTAL_OUT;

/** The marks that follow from the span and its neighbours. */
export function marksOf({ from, previous, next, modifiers }: Span): number {
  let marks = modifiers ? MARK.MODIFIED : 0;
  if (from.leftWall) marks |= MARK.LEFT_WALL;
  if (from.rightWall) marks |= MARK.RIGHT_WALL;
  if (from.maglock) marks |= MARK.MAGLOCK;
  if (from.recharge) marks |= MARK.RECHARGE;
  if (from.noTiltLock) marks |= MARK.NO_TILT_LOCK;
  if (from.allowOob) marks |= MARK.OUT_OF_BOUNDS;
  if (next?.isGap) marks |= next.from.teleporter ? MARK.PORTAL_IN : MARK.LIP;
  if (previous?.isGap) marks |= previous.from.teleporter ? MARK.PORTAL_OUT : MARK.LANDING;
  return marks;
}

/** Two for each face that is drawn. */
export function trianglesOf(span: Span): number {
  if (!span.modifiers)
    return 2 * span.sections * (2 + Number(span.from.leftWall) + Number(span.from.rightWall));
  let faces = 0;
  for (let section = 0; section < span.sections; section++) {
    if (floorIsDrawn(span, section)) faces += 2;
    for (const side of SIDES) if (standingWall(span, section, side)) faces++;
  }
  return 2 * faces;
}
