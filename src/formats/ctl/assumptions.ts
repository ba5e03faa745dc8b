// What the values of a CTL file mean. The specification gives only names and types, and no real file has been
// found, so every assumption is in this module. docs/formats.md has the same list as a table.
import { vec3d } from 'wgpu-matrix';
import { type Aim, aimNodes, astrayOf } from '../../edits/aim.ts';
import { unwindTilts } from '../../edits/unwind.ts';
import {
  ASSUMED_READING,
  createLayout,
  createNode,
  createRoute,
  DEFAULT_PLAY_SETTINGS,
  DEFAULT_REFERENCE,
  EMPTY_LAYOUT,
} from '../../layout/create.ts';
import type { CtlReading, Layout, NodeId, Route, Shape, TrackNode } from '../../layout/layout.ts';
import { LIMITS } from '../../layout/limits.ts';
import { PHYSICS_MODES, SPEED_CLASSES, SPEED_MODES } from '../../layout/modes.ts';
import { shapeSharer } from '../../layout/shared-shapes.ts';
import { eulerOfAxes } from '../../math/euler.ts';
import { axesOfQuaternion, type Quaternion, quaternionOfAxes } from '../../math/quaternion.ts';
import { nearestTurn } from '../../math/scalar.ts';
import { triple } from '../../math/vector.ts';
import { COINCIDENT, isVertical, nodeFrame, tiltTowards } from '../../track/plan/node-frames.ts';
import { chainsOf, type RouteChain } from '../../track/plan/route-chain.ts';
import type { ReadResult } from '../format.ts';
import type { CtlFile, CtlNode, CtlRoute, HeaderForm } from './ctl-file.ts';

/** Within about a degree of the vertical, Euler's Y and Z angles cannot be told apart in float32. */
const STEEP = 0.9998;

/** A float32 quaternion holds an angle to about this many parts of a degree. */
const TILT_STEPS = 1e4;

/**
 * Tilt is the Z angle of the rotation in Unity's Euler order, which holds whether the game stores a whole
 * orientation or only a roll. It is unwrapped to the turn nearest the node before.
 */
function tiltOf(rotation: Quaternion, chain: RouteChain, index: number, before: number): number {
  const axes = axesOfQuaternion(rotation);
  const steep = Math.abs(axes.forward[1]) > STEEP;
  const tilt = steep ? tiltTowards(nodeFrame(chain, index), axes.right) : eulerOfAxes(axes)[2];
  return nearestTurn(Math.round(tilt * TILT_STEPS) / TILT_STEPS, before) + 0;
}

/**
 * What must wait for every tilt: a vertical node's, which counts from a neighbour's side, and the whole turns, which
 * are those with which each span twists least. Near the vertical that is not always the nearest tilt.
 */
function settleTilts(layout: Layout, file: CtlFile): Layout {
  const aims = new Map<NodeId, Aim>();
  for (const [r, chain] of [...chainsOf(layout).values()].entries()) {
    for (const [index, { id }] of chain.route.nodes.entries()) {
      const stored = axesOfQuaternion(file.routes[r].nodes[index].rotation);
      if (Math.abs(stored.forward[1]) <= STEEP) continue;
      const { forward } = nodeFrame(chain, index);
      if (isVertical(forward)) aims.set(id, { forward, right: stored.right });
    }
  }
  return unwindTilts(aimNodes(layout, astrayOf(layout, aims)), () => true);
}

/** The handle length that a tangent distance of 1 gives: a third of the mean chord. */
function usualHandle(chain: RouteChain, index: number, { position }: TrackNode): number {
  const chords = [chain.nodeAt(index - 1), chain.nodeAt(index + 1)]
    .map((other) => (other ? vec3d.distance(other.position, position) : 0))
    .filter((chord) => chord > COINCIDENT);
  return chords.length > 0 ? chords.reduce((sum, chord) => sum + chord) / chords.length / 3 : 1;
}

/** With 1, measures the wall tops from the node instead of the floor's edge; with -1, the other way. */
function rebaseWalls(shape: Shape, sign: 1 | -1): Shape {
  const leftWall = triple(vec3d.addScaled(shape.leftWall, shape.leftFloor, sign));
  const rightWall = triple(vec3d.addScaled(shape.rightWall, shape.rightFloor, sign));
  return { ...shape, leftWall, rightWall };
}

/** The link is the index of the route to run on to, or -1. */
function toRoutes(file: CtlFile, reading: CtlReading, warnings: string[]): Route[] {
  const share = shapeSharer();
  const toNode = ({ position, settings, shape }: CtlNode) =>
    createNode(position, {
      ...settings,
      shape: share(reading.wallsFromNode ? rebaseWalls(shape, -1) : shape),
    });
  const routes = file.routes.map(({ nodes, ...settings }) => createRoute(nodes.map(toNode), settings));
  return routes.map((route, r) => {
    const { link } = file.routes[r];
    if (link !== -1 && !routes[link])
      warnings.push(`route ${r} is linked to route ${link}, which does not exist`);
    return { ...route, link: routes[link]?.id ?? null };
  });
}

/** What depends on a node's neighbours, and so has to wait until every route is there. */
function orientNodes(chain: RouteChain, stored: CtlRoute, reading: CtlReading): Route {
  let tilt = 0;
  const nodes = chain.route.nodes.map((node, index) => {
    const { rotation, settings } = stored.nodes[index];
    tilt = tiltOf(rotation, chain, index, tilt);
    if (!reading.worldTangents || settings.tangentDistance === undefined) return { ...node, tilt };
    const tangentDistance = settings.tangentDistance / usualHandle(chain, index, node);
    return { ...node, tilt, tangentDistance: Math.min(tangentDistance, LIMITS.tangentDistance) };
  });
  return { ...chain.route, nodes };
}

/** A tangent distance too great to be a multiple of anything has to be a length. */
export function likelyReading({ routes }: CtlFile): CtlReading {
  const isLength = ({ settings }: CtlNode) => (settings.tangentDistance ?? 0) > LIMITS.tangentDistance;
  return { ...ASSUMED_READING, worldTangents: routes.some(({ nodes }) => nodes.some(isLength)) };
}

export function layoutOfCtl(file: CtlFile, reading: CtlReading): ReadResult {
  const warnings: string[] = [];
  const numbered = <T>(what: string, choices: readonly T[], index: number, fallback: T): T => {
    if (!choices[index]) warnings.push(`${what} ${index} is not known, so ${fallback} is used`);
    return choices[index] ?? fallback;
  };
  const chains = chainsOf(createLayout({ routes: toRoutes(file, reading, warnings) }));
  const layout = createLayout({
    routes: [...chains.values()].map((chain, r) => orientNodes(chain, file.routes[r], reading)),
    // As a boolean, the threshold only says whether routes snap.
    junctionThreshold:
      file.threshold * (file.form.threshold === 'boolean' ? EMPTY_LAYOUT.junctionThreshold : 1),
    play: {
      ...DEFAULT_PLAY_SETTINGS,
      speedClass: numbered('speed class', SPEED_CLASSES, file.speedClass, DEFAULT_PLAY_SETTINGS.speedClass),
      speedMode: numbered('speed mode', SPEED_MODES, file.speedMode, DEFAULT_PLAY_SETTINGS.speedMode),
      physics: numbered('physics mode', PHYSICS_MODES, file.physics, DEFAULT_PLAY_SETTINGS.physics),
      hyperspeed: file.hyperspeed,
      meshFloor: file.meshFloor,
    },
    reference: file.reference.path ? { ...DEFAULT_REFERENCE, ...file.reference, data: null } : null,
  });
  return { layout: settleTilts(layout, file), warnings };
}

/** The rotation is the node's whole orientation. */
function toCtlNode(chain: RouteChain, index: number, reading: CtlReading): CtlNode {
  const node = chain.route.nodes[index];
  const tangentDistance =
    node.tangentDistance * (reading.worldTangents ? usualHandle(chain, index, node) : 1);
  return {
    position: node.position,
    rotation: quaternionOfAxes(nodeFrame(chain, index)),
    settings: { ...node, tangentDistance },
    shape: reading.wallsFromNode ? rebaseWalls(node.shape, 1) : node.shape,
  };
}

export function ctlOfLayout(
  layout: Layout,
  reading: CtlReading,
  form: HeaderForm,
): Omit<CtlFile, 'version' | 'trailing'> {
  const { play, routes } = layout;
  return {
    form,
    threshold: layout.junctionThreshold,
    hyperspeed: play.hyperspeed,
    speedClass: SPEED_CLASSES.indexOf(play.speedClass),
    speedMode: SPEED_MODES.indexOf(play.speedMode),
    physics: PHYSICS_MODES.indexOf(play.physics),
    meshFloor: play.meshFloor,
    reference: layout.reference ?? DEFAULT_REFERENCE,
    routes: [...chainsOf(layout).values()].map((chain) => ({
      ...chain.route,
      link: routes.findIndex(({ id }) => id === chain.route.link),
      nodes: chain.route.nodes.map((_, index) => toCtlNode(chain, index, reading)),
    })),
  };
}
