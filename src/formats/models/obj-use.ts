import { InputError } from '../../layout/input-error.ts';
import { counted } from '../io/text.ts';
import { checkFileSize } from '../registry.ts';
import { readObjFile } from './obj-file.ts';
import { pathsIn, whyEmpty } from './obj-paths.ts';
import type { FoundStrip } from './strips/find-strips.ts';

export interface ObjUse {
  readonly use: 'track' | 'blockout';
  /** Such as "it is one strip of quads, 2 wide". */
  readonly reason: string;
  /** Whether it could be used the other way too. */
  readonly either: boolean;
}

/** The shares of a track's area that are strips, and that are its largest strip. */
const MOSTLY = 0.7;
const ONE_STRIP = 0.3;
/** In widths: a strip of many columns that is shorter is a valley, and one that stands is a building's walls. */
const LONG = 8;
const MANY_COLUMNS = 12;
/** A solid or a fence of fewer rungs is a beam or a wall, and follows no curve. */
const FEWEST_RUNGS = 9;

function isLikeTrack({ form, standing, columns, rungs, length, width }: FoundStrip): boolean {
  const isLong = length >= LONG * width;
  if (standing || form === 'solid' || form === 'tube') return isLong && rungs.length >= FEWEST_RUNGS;
  return isLong || (columns < MANY_COLUMNS && rungs.length > 2 && form === 'plain');
}

function described(strips: readonly FoundStrip[]): string {
  const [{ form, columns }] = strips;
  if (strips.length > 1) return `it is ${counted(strips.length, 'strip')} of quads`;
  return {
    plain: `it is one strip, ${counted(columns, 'quad')} wide`,
    sided: 'it is one strip with sides',
    solid: 'it is one long slab',
    tube: 'it is one long tube',
  }[form];
}

/** What an OBJ is likely to be for. Throws an InputError if it is of no use. */
export function guessObjUse(bytes: Uint8Array): ObjUse {
  checkFileSize(bytes.length);
  const file = readObjFile(bytes);
  const { strips, polylines, area } = pathsIn(file);
  if (file.corners.length === 0) {
    if (polylines.length === 0) throw new InputError(whyEmpty(file));
    return {
      use: 'track',
      reason: `it has ${counted(polylines.length, 'line')} and no faces`,
      either: false,
    };
  }
  if (strips.length + polylines.length === 0)
    return { use: 'blockout', reason: 'it has faces, but no line or long strip', either: false };
  if (file.fromHoverline)
    return { use: 'track', reason: 'it is a track exported from Hoverline', either: true };
  const tracks = strips.filter(isLikeTrack);
  const areas = tracks.map((strip) => strip.area);
  if (Math.max(...areas) >= ONE_STRIP * area && areas.reduce((sum, each) => sum + each) >= MOSTLY * area)
    return { use: 'track', reason: described(tracks), either: true };
  const path = tracks.length > 0 ? 'a strip' : polylines.length > 0 && 'a line';
  const reason = path ? `it has ${path}, but is mostly other faces` : 'it is shaped like ground or walls';
  return { use: 'blockout', reason, either: true };
}
