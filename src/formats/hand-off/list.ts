// What a designer must set by hand in Unity, since neither a CTL nor a TRM can hold it. Space is the game's own.
import type { Triple } from '../../math/vector.ts';

/** A place on the floor. Sections and tiles count from 0, as in the TRM that Hoverline writes of the layout. */
export interface FloorPlace {
  readonly section: number;
  readonly route: number;
  /** The node that its span leaves. */
  readonly node: number;
  /** The share of the way along that span. */
  readonly at: number;
  readonly position: Triple;
}

/** Its position is that of its middle. */
export interface PaintedTile extends FloorPlace {
  readonly type: 'spawn' | 'speed' | 'weapon';
  readonly tile: number;
  readonly side: 'left' | 'right';
}

/** The game's pad for 2280. */
export interface Pad3d {
  readonly kind: 'speed' | 'weapon';
  readonly section: number;
  readonly position: Triple;
  /** Unity's Euler angles, of which Y is the heading. */
  readonly rotation: Triple;
}

export interface HandedJumpZone {
  readonly name: string;
  readonly position: Triple;
  readonly rotation: Triple;
  readonly scale: Triple;
  /** Of a positive push, as a unit vector. */
  readonly direction: Triple;
  /** For each class, from Toxic. */
  readonly engine: readonly number[];
  readonly push: readonly number[];
}

export interface HandOffList {
  /** False for a CTL, whose sections the Layout Creator cuts for itself. */
  readonly numbersAreTheFiles: boolean;
  readonly startLine: FloorPlace | null;
  /** The numbers of the tiles of each type, rising. No tile is in two. */
  readonly tiles: Readonly<Record<PaintedTile['type'] | 'recharge', readonly number[]>>;
  /** Where each spawn, speed and weapon tile is. The grid comes first, from its front. */
  readonly places: readonly PaintedTile[];
  /** Each stretch's first and last section, with the positions of its ends. */
  readonly recharge: readonly { readonly from: FloorPlace; readonly to: FloorPlace }[];
  /** The lap's last section before each pit. */
  readonly pitEntrances: readonly FloorPlace[];
  readonly pads3d: readonly Pad3d[];
  /** Those that are not muted. */
  readonly jumpZones: readonly HandedJumpZone[];
  /** Where the game will differ from what was flown here, one line each. */
  readonly cautions: readonly string[];
}

export interface HandOff extends HandOffList {
  /** All of it, for a person. */
  readonly lines: readonly string[];
  /** Present if there is only the start line and the grid: they, in one line. */
  readonly brief?: string;
}
