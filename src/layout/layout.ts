// The document: plain, immutable data from which everything else is derived. The world is left-handed,
// with Y up and X to the right when travelling along +Z.
import type { Easing } from '../math/easing.ts';
import type { Triple } from '../math/vector.ts';
import type { Network } from '../rules/networks.ts';
import type { RuleFile } from '../rules/rule-set.ts';
import type { PlaySettings } from './play-settings.ts';
import type { Zone } from './zone.ts';

/** Ids last for a run of the program. Files use indices, and no result may depend on an id's value. */
export type NodeId = number;
export type RouteId = number;

/**
 * The cross-section at a node, as (right, up, forward) offsets. Floor extents are measured from the node,
 * so the left x is negative; wall extents are measured from the floor's edge.
 */
export interface Shape {
  readonly leftFloor: Triple;
  readonly leftWall: Triple;
  readonly rightFloor: Triple;
  readonly rightWall: Triple;
}

export const NODE_FLAGS = [
  'leftWall',
  'rightWall',
  'sideConnect',
  'maglock',
  'noTiltLock',
  'allowOob',
  'jump',
  'teleporter',
] as const;
export type NodeFlag = (typeof NODE_FLAGS)[number];

/** A node's flags and interpolation govern the span that leaves it. */
export interface TrackNode extends Readonly<Record<NodeFlag, boolean>> {
  readonly id: NodeId;
  readonly position: Triple;
  /** Degrees from level, positive raising the right edge. It may pass 360. */
  readonly tilt: number;
  /** Scales both handles, each of which is a third of its own chord. */
  readonly tangentDistance: number;
  /** Degrees from the automatic tangent, positive to the right. */
  readonly tangentYaw: number;
  /** Degrees from the automatic tangent, positive up. */
  readonly tangentPitch: number;
  readonly shape: Shape;
  readonly interpolation: Easing;
}

/** Colours as `#rrggbb`. */
export interface RouteColours {
  readonly floor: string;
  readonly walls: string;
  readonly supports: string;
}

export interface Route {
  readonly id: RouteId;
  readonly nodes: readonly TrackNode[];
  readonly closed: boolean;
  readonly network: Network;
  readonly snapEntrance: boolean;
  readonly snapExit: boolean;
  /** Sections over which a junction's weld fades out. */
  readonly entranceSmoothing: number;
  readonly exitSmoothing: number;
  /** The section link: the route whose first node this one's last node runs on to. Unused while closed. */
  readonly link: RouteId | null;
  /** Null for the network's own look. */
  readonly colours: RouteColours | null;
}

/** A picture that lies level in the world, to trace over. */
export interface ReferenceImage {
  /** Where the picture came from; a CTL file stores only this. */
  readonly path: string;
  /** The picture as a `data:` URL, or null while it is missing. */
  readonly data: string | null;
  readonly position: Triple;
  readonly width: number;
  readonly opacity: number;
  readonly locked: boolean;
}

/** The two points on which a CTL file can be read otherwise than we assume. */
export interface CtlReading {
  /** Tangent distances are lengths in world units, not multiples of a third of the chord. */
  readonly worldTangents: boolean;
  /** Wall extents are measured from the node, not from the floor's edge. */
  readonly wallsFromNode: boolean;
}

/** The CTL file that a layout was opened from, so that saving it unedited keeps every byte. */
export interface CtlSource {
  readonly base64: string;
  readonly reading: CtlReading;
}

export interface Layout {
  readonly name: string;
  readonly routes: readonly Route[];
  /** The node on the start line. Null, or a node that is gone, means the first node of the first route. */
  readonly start: NodeId | null;
  readonly zones: readonly Zone[];
  readonly play: PlaySettings;
  readonly reference: ReferenceImage | null;
  /** Sections are even within a span, and as near this length as a whole number of them allows. */
  readonly sectionLength: number;
  /** How near another route's side a route's end, or a side-connected edge, must be to snap to it. */
  readonly junctionThreshold: number;
  /** Whether supports are drawn down to the ground. */
  readonly supports: boolean;
  /** The RUL1 files that decide crossings, or null for the built-in set. */
  readonly rules: readonly RuleFile[] | null;
  readonly ctlSource?: CtlSource;
}
