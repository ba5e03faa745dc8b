// The blockout as something to point at and to draw on.
import { vec3d } from 'wgpu-matrix';
import { atHeight } from '../../edits/blockout/drop.ts';
import type { Blockout } from '../../layout/layout.ts';
import { type Triple, triple, type Vec3 } from '../../math/vector.ts';
import { cornersOf } from '../../track/blockout/extent.ts';
import { Solid } from '../../track/blockout/solid.ts';
import { footingIn } from '../../track/checks/blockout-footing.ts';
import type { Footing } from '../../track/supports.ts';
import type { Track } from '../../track/track.ts';
import type { Pointer } from '../drag.ts';
import { LEVEL_AXES } from '../node-drags.ts';
import { isSideView } from '../pointer-geometry.ts';
import type { Surface, Tools } from '../workbench.ts';

/** Units by which a click stops short of what it hits, so that one on a wall is outside it. */
const SHORT = 0.05;

const pointOf = (point: Vec3) => ({ x: point[0], y: point[1], z: point[2] });

export class BlockoutSurface implements Surface {
  readonly heightAt: Footing;
  private readonly solid: Solid;
  private readonly corners: readonly Triple[];

  constructor(
    blockout: Blockout,
    track: Track,
    private readonly tools: Tools,
  ) {
    this.solid = new Solid(blockout);
    this.heightAt = footingIn(this.solid, track);
    this.corners = cornersOf(blockout);
  }

  /** Where the pointer would meet the blockout if that lay `raised` higher. */
  pointAt({ x, y, view }: Pointer, raised = 0): Triple | undefined {
    const { origin, direction } = view.rayThrough(x, y);
    origin[1] -= raised;
    const reach = 1 + Math.max(...this.corners.map((corner) => vec3d.distance(corner, origin)));
    const start = vec3d.addScaled(origin, direction, view.orthographic ? -reach : 0);
    const end = vec3d.addScaled(origin, direction, reach);
    const share = this.solid.firstMeeting(pointOf(start), pointOf(end));
    if (share === 1) return undefined;
    const point = vec3d.addScaled(vec3d.lerp(start, end, share), direction, -SHORT);
    return [point[0], point[1] + raised, point[2]];
  }

  /** The node itself is under the pointer, and not its foot, so that a second click there is on it. */
  placeAt(pointer: Pointer): Triple | undefined {
    const { tools, solid } = this;
    const aimed = tools.onBlockout && !isSideView(pointer.view) && this.pointAt(pointer, tools.clearance);
    if (!aimed) return undefined;
    const point = tools.constrain(aimed, LEVEL_AXES);
    const foot = triple(point.with(1, point[1] - tools.clearance + SHORT));
    // The grid or the lock may have moved it into a hill.
    const height = tools.snap || tools.lock ? undefined : solid.heightUnder(foot[0], foot[2], foot[1]);
    const found = height ?? this.heightAt(foot);
    return found === undefined ? undefined : atHeight(point, found + tools.clearance);
  }
}
