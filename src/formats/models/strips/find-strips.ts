// The strips among an OBJ's faces that could be a track's floor.
import { meanOf } from '../../../math/statistics.ts';
import { breadthOf, lengthOf } from '../../lines/polyline.ts';
import type { ObjFile, ObjPart } from '../obj-file.ts';
import { acrossOf, floorOf, ownFloorOf, type Strip, widthOf } from './floor.ts';
import { type Grid, gridsIn } from './grids.ts';
import { type JoinedStrip, joinStrips } from './joining.ts';
import { areaOf, type Face, patchesOf } from './patches.ts';
import { withQuads } from './quads.ts';
import { upOf } from './up.ts';

export interface FoundStrip extends JoinedStrip {
  readonly length: number;
  /** Its mean. */
  readonly width: number;
  /** It is on edge for most of its length, as a fence is. */
  readonly standing: boolean;
}

export interface Strips {
  readonly strips: readonly FoundStrip[];
  /** Of all the faces but those that are called walls. */
  readonly area: number;
  /** As asked, or as it was guessed for telling floors from walls. */
  readonly up: 'y' | 'z';
}

const WALL = /wall(s|[\W_]*(left|right|[lr]))?[\W_\d]*$/i;
const OWN_FLOOR = /(^|_)floor$/i;

/** Joining compares each with every other. */
const MOST_PIECES = 1_000;
/** The share of a patch that its largest grid must cover. Less is a chance run of quads in some other shape. */
const COVER = 0.4;
/** A patch of more faces is looked at only if it could be long and thin, which spares a large terrain. */
const MANY_FACES = 20_000;
/** The cosine of the angle from the vertical within which a strip stands. */
const UPRIGHT = 0.94;
/** In girths, the shortest strip that is not a building, a slab of ground or a panel. */
const SHORTEST = { shaped: 3, standing: 8, ground: 2.5, panel: 4 };
/** Quads across from which a strip may be ground. */
const GROUND_COLUMNS = 4;

function floorParts({ parts, fromHoverline }: ObjFile): ObjPart[] {
  const faced = parts.filter(({ firstFace, endFace }) => endFace > firstFace);
  const floors = faced.filter(({ name }) => (fromHoverline ? OWN_FLOOR.test(name) : !WALL.test(name)));
  return floors.length > 0 ? floors : faced;
}

/** Whether it fills its bounds, and has few of its vertices on its rim: by Euler's formula, two triangles for each. */
function isBroad(patch: readonly Face[]): boolean {
  const vertices = new Set(patch.flatMap((face) => face.vertices));
  const triangles = patch.reduce((sum, face) => sum + face.vertices.length - 2, 0);
  const breadth = breadthOf([...vertices].map(({ position }) => position));
  return triangles > 1.94 * vertices.size && areaOf(patch) > 0.3 * breadth * breadth;
}

/** A town has thousands, which need not be searched one by one. */
function isBox(patch: readonly Face[]): boolean {
  return patch.length === 12 && new Set(patch.flatMap((face) => face.vertices)).size === 8;
}

function gridsOfPatch(patch: readonly Face[], areOurs: boolean): Grid[] {
  if (!areOurs && (isBox(patch) || (patch.length > MANY_FACES && isBroad(patch)))) return [];
  const grids = gridsIn(areOurs ? patch : withQuads(patch), areOurs);
  const least = COVER * areaOf(patch);
  return areOurs || grids.some(({ area }) => area >= least) ? grids : [];
}

function measured(strip: JoinedStrip, up: number): FoundStrip {
  const { rungs, closed, form } = strip;
  const length = lengthOf({ points: rungs.map(({ centre }) => centre), closed });
  const upright = rungs.filter((rung) => Math.abs(acrossOf(rung)[up]) > UPRIGHT * widthOf(rung));
  const standing = form !== 'tube' && upright.length > 0.8 * rungs.length;
  return { ...strip, length, width: meanOf(rungs, widthOf), standing };
}

function isLongEnough({ form, rungs, columns, closed, standing, length, width, area }: FoundStrip): boolean {
  if (!(width > 0 && length > 0) || (standing && length < SHORTEST.standing * width)) return false;
  // Its whole girth counts, so that a long house is not taken for its roof, nor a dome for its crown.
  if (form !== 'plain') return length >= (SHORTEST.shaped * area) / length;
  if (rungs.length === 2) return length >= SHORTEST.panel * width;
  return (!closed && columns < GROUND_COLUMNS) || length >= SHORTEST.ground * width;
}

/** In the file's order. Those that stand are left out if any lies flat, since they are then its walls. */
export function findStrips(file: ObjFile, places: Int32Array, upAxis?: 'y' | 'z'): Strips {
  const ours = file.fromHoverline;
  const patches = patchesOf(file, floorParts(file), places);
  const all = patches.flatMap((patch) => gridsOfPatch(patch, ours));
  const largest = new Set(all.toSorted((a, b) => b.area - a.area).slice(0, MOST_PIECES));
  const grids = all.filter((grid) => largest.has(grid));
  const upName = upAxis ?? (ours ? 'y' : upOf(grids));
  const up = 'xyz'.indexOf(upName);
  const pieces = grids.map((grid): Strip => (ours ? ownFloorOf(grid) : floorOf(grid, up)));
  const joined = joinStrips(pieces, ours).map((strip) => measured(strip, up));
  const found = ours ? joined : joined.filter(isLongEnough);
  const lying = found.filter(({ standing }) => !standing);
  const strips = ours || lying.length === 0 ? found : lying;
  const walls = found.filter((strip) => !strips.includes(strip));
  const area = areaOf(patches.flat()) - walls.reduce((sum, wall) => sum + wall.area, 0);
  return { strips, area, up: upName };
}
