import { vec3d } from 'wgpu-matrix';
import { type JumpZone, jumpZonesOf } from '../../layout/jump-zone.ts';
import { axesOfEuler, eulerOfAxes } from '../../math/euler.ts';
import { type Triple, triple, type Vec3 } from '../../math/vector.ts';
import { noPit, pitsOf, strayRechargeOf } from '../../sim/field/pits.ts';
import { GRID_SLOTS, gridOf } from '../../track/fittings/grid.ts';
import { countFloorlessPads, PAD_BOX } from '../../track/fittings/pads.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import { floorWidthAt, ringValue } from '../../track/rings/rings.ts';
import { withRouteNames } from '../../track/route-names.ts';
import type { Place, Side } from '../../track/span.ts';
import type { Track } from '../../track/track.ts';
import { counted, listed, quote } from '../io/text.ts';
import {
  hasFittings,
  type LaidPad,
  padsOf,
  poseAt,
  rechargeStretchesOf,
  sidesOf,
  startLineOf,
} from '../mesh/fittings.ts';
import { SectionNumbers } from '../mesh/section-numbers.ts';
import type { FloorPlace, HandedJumpZone, HandOff, HandOffList, Pad3d, PaintedTile } from './list.ts';
import { briefOf, linesOf, rangesOf } from './wording.ts';

/** Units: the game's pad editor puts a 3D pad this far above the floor. */
const PAD_LIFT = 0.05;
/** The game takes a multiplier of 0 for none at all, so an engine that is cut is handed over as this. */
const LEAST_ENGINE = 0.001;

const rounded = (value: number) => Number(value.toFixed(3)) + 0;
const roundedAll = (vector: Vec3): Triple => triple(triple(vector).map(rounded));

function floorPlace(numbers: SectionNumbers, place: Place, side?: Side): FloorPlace {
  const located = numbers.locate(place);
  return { ...located, at: rounded(located.at), position: roundedAll(poseAt(place, side).position) };
}

/** A ring, numbered as the section that ends there if one does. */
function floorEnd(numbers: SectionNumbers, ring: Place): FloorPlace {
  return { ...floorPlace(numbers, ring), section: numbers.before(ring) ?? numbers.of(ring) };
}

/** A pad on both tiles is a row from edge to edge, with no gap between its triggers. */
function pads3dOf({ place, side, kind }: LaidPad, section: number): Pad3d[] {
  const { position, axes } = poseAt(place, side);
  const [left, right] = [RING.LEFT, RING.RIGHT].map((edge) => ringValue(place, edge));
  const length = Math.max(1, Math.ceil(rounded(floorWidthAt(place) / PAD_BOX.width)));
  const row =
    side === 'both'
      ? Array.from({ length }, (_, i) => vec3d.lerp(left, right, (i + 0.5) / length))
      : [position];
  const rotation = roundedAll(eulerOfAxes(axes));
  return row.map((point) => ({
    kind,
    section,
    position: roundedAll(vec3d.addScaled(point, axes.up, PAD_LIFT)),
    rotation,
  }));
}

function pitEntrancesOf(track: Track, numbers: SectionNumbers): FloorPlace[] {
  const entrances = pitsOf(track).map(({ fork }) => floorEnd(numbers, fork));
  return [...new Map(entrances.map((entrance) => [entrance.section, entrance])).values()];
}

function handedOver({ name, position, rotation, scale, engine, push }: JumpZone): HandedJumpZone {
  const direction = roundedAll(axesOfEuler(rotation).forward);
  return {
    name,
    position,
    rotation,
    scale,
    direction,
    engine: engine.map((times) => times || LEAST_ENGINE),
    push,
  };
}

/** A tile has one type. The grid has first claim, then the pads. */
function paint(wanted: readonly PaintedTile[], recharge: HandOffList['recharge']) {
  const taken = new Map<number, PaintedTile>();
  const [covered, notRecharging, recharging]: number[][] = [[], [], []];
  for (const place of wanted) {
    if (taken.has(place.tile)) covered.push(place.tile);
    else taken.set(place.tile, place);
  }
  for (const { from, to } of recharge) {
    for (let tile = 2 * from.section; tile <= 2 * to.section + 1; tile++)
      (taken.has(tile) ? notRecharging : recharging).push(tile);
  }
  const places = [...taken.values()];
  const numbersOf = (type: PaintedTile['type']) =>
    places
      .filter((place) => place.type === type)
      .map(({ tile }) => tile)
      .sort((a, b) => a - b);
  const tiles = {
    spawn: numbersOf('spawn'),
    speed: numbersOf('speed'),
    weapon: numbersOf('weapon'),
    recharge: recharging,
  };
  const clashes = [
    covered.length > 0 &&
      `A tile has one type, so the grid takes the place of the pads on these tiles: ${rangesOf(covered.sort((a, b) => a - b))}.`,
    notRecharging.length > 0 &&
      `A tile has one type, so these tiles recharge here but will not in the game: ${rangesOf(notRecharging)}.`,
  ];
  return { tiles, places, clashes };
}

/** Undefined if the layout has no lap and nothing else to hand over. */
export function handOffOf(track: Track, file: 'trm' | 'ctl'): HandOff | undefined {
  const { layout } = track;
  const [start, fitted] = [startLineOf(track), hasFittings(layout)];
  if (!start && !fitted) return undefined;
  const numbers = new SectionNumbers(track);
  const tileAt = (type: PaintedTile['type'], place: Place, side: Side): PaintedTile => ({
    type,
    tile: numbers.tileOf(place, side),
    side,
    ...floorPlace(numbers, place, side),
  });
  const [{ slots }, pads] = [gridOf(track), padsOf(track)];
  const recharge = rechargeStretchesOf(track).map(({ from, to }) => ({
    from: floorPlace(numbers, from),
    to: floorEnd(numbers, to),
  }));
  const wanted = [
    ...slots.map(({ place, side }) => tileAt('spawn', place, side)),
    ...pads.flatMap((pad) => sidesOf(pad).map((side) => tileAt(pad.kind, pad.place, side))),
  ];
  const { tiles, places, clashes } = paint(wanted, recharge);
  const acting = jumpZonesOf(layout).filter(({ muted }) => !muted);
  const muted = jumpZonesOf(layout)
    .filter((zone) => zone.muted)
    .map(({ name }) => quote(name));
  const floorless = countFloorlessPads(track);
  const cautions = [
    slots.length < GRID_SLOTS && `The lap has room for ${slots.length} of the grid's ${GRID_SLOTS} slots.`,
    ...clashes,
    ...strayRechargeOf(track).map(
      (route) => `${withRouteNames(noPit(route), track.layout)}, so it has no pit entrance.`,
    ),
    floorless > 0 && `Left out, for want of a floor: ${counted(floorless, 'pad')}.`,
    muted.length > 0 && `Muted, and so left out: ${listed(muted)}.`,
    acting.some(({ engine }) => engine.includes(0)) &&
      `The game takes an engine multiplier of 0 for none, so ${LEAST_ENGINE} stands for it.`,
  ];
  const list: HandOffList = {
    numbersAreTheFiles: file === 'trm',
    startLine: start ? floorPlace(numbers, start) : null,
    tiles,
    places,
    recharge,
    pitEntrances: pitEntrancesOf(track, numbers),
    pads3d: pads.flatMap((pad) => pads3dOf(pad, numbers.of(pad.place))),
    jumpZones: acting.map(handedOver),
    cautions: cautions.filter((caution) => caution !== false),
  };
  return { ...list, lines: linesOf(list, layout.routes), ...(!fitted && { brief: briefOf(list) }) };
}
