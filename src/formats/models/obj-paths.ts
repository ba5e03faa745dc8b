// All that could be a track in an OBJ.
import type { Line } from '../lines/drawing.ts';
import type { ObjFile } from './obj-file.ts';
import { polylinesOf } from './polylines.ts';
import { firstInSamePlace } from './same-places.ts';
import { findStrips, type Strips } from './strips/find-strips.ts';

export interface ObjPaths extends Strips {
  readonly polylines: readonly Line[];
}

const lastFound = new WeakMap<ObjFile, { readonly up?: 'y' | 'z'; readonly paths: ObjPaths }>();

/** `up` decides which side of a solid is its top. */
export function pathsIn(file: ObjFile, up?: 'y' | 'z'): ObjPaths {
  const known = lastFound.get(file);
  if (known && known.up === up) return known.paths;
  const places = firstInSamePlace(file.positions);
  const found = findStrips(file, places, up);
  // Our own guide curves only repeat the floor.
  const polylines = file.fromHoverline && found.strips.length > 0 ? [] : polylinesOf(file, places);
  const paths = { ...found, polylines };
  lastFound.set(file, { up, paths });
  return paths;
}

/** Why a file with neither faces nor lines is of no use. */
export function whyEmpty({ freeForm }: ObjFile): string {
  return freeForm
    ? 'its curves are NURBS, which are not read; export them as a mesh'
    : 'it has vertices, but no lines or faces to join them';
}
