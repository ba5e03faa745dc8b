// A hover craft as it is usually built on a general engine: a trimesh, continuous collision and four rays.
import RAPIER from '@dimforge/rapier3d-compat';
import { TICK } from '../../src/sim/tick.ts';
import { RING, RING_SIZE } from '../../src/track/rings/ring-layout.ts';
import { ringsOf } from '../../src/track/rings/rings.ts';

const HOVER = { height: 0.35, reach: 1.5, stiffness: 120, damping: 6 };
const CORNERS = [
  [-0.2, -0.5],
  [0.2, -0.5],
  [-0.2, 0.5],
  [0.2, 0.5],
];
const RADIUS = 0.2;
const WALL_HEIGHT = 3;
/** How much of the way to the wanted velocity the craft gets in a tick. */
const GRIP = 0.15;

const vectorAt = (ring, at) => ({ x: ring[at], y: ring[at + 1], z: ring[at + 2] });
const along = (ring, axis, point, origin) =>
  (point.x - ring[origin]) * ring[axis] +
  (point.y - ring[origin + 1]) * ring[axis + 1] +
  (point.z - ring[origin + 2]) * ring[axis + 2];

/** The floor, and walls that stand square to it as ours do. */
function trimeshOf(rings) {
  const point = (ring, at, height) => [0, 1, 2].map((i) => ring[at + i] + height * ring[RING.UP + i]);
  const vertices = rings.flatMap((ring) => [
    ...point(ring, RING.LEFT, WALL_HEIGHT),
    ...[RING.LEFT, RING.CENTRE, RING.RIGHT].flatMap((at) => point(ring, at, 0)),
    ...point(ring, RING.RIGHT, WALL_HEIGHT),
  ]);
  const indices = rings.flatMap((_, ring) =>
    [0, 1, 2, 3].flatMap((face) => {
      const [near, far] = [5 * ring + face, 5 * ((ring + 1) % rings.length) + face];
      return [near, far, near + 1, near + 1, far, far + 1];
    }),
  );
  const { FIX_INTERNAL_EDGES } = RAPIER.TriMeshFlags;
  return RAPIER.ColliderDesc.trimesh(
    new Float32Array(vertices),
    new Uint32Array(indices),
    FIX_INTERNAL_EDGES,
  );
}

class RapierCraft {
  scraping = false;
  /** Rings passed, and ticks on which a ray found no floor. */
  progress = 0;
  misses = 0;
  ray = new RAPIER.Ray({ x: 0, y: 0, z: 0 }, { x: 0, y: -1, z: 0 });

  constructor(track, speed) {
    this.speed = speed;
    this.rings = track
      .spans()
      .flatMap((span) =>
        Array.from({ length: span.sections }, (_, i) =>
          ringsOf(span).subarray(i * RING_SIZE, (i + 1) * RING_SIZE),
        ),
      );
    this.world = new RAPIER.World({ x: 0, y: -10, z: 0 });
    this.world.timestep = TICK;
    this.world.createCollider(trimeshOf(this.rings).setFriction(0));
    const { x, y, z } = vectorAt(this.rings[0], RING.CENTRE);
    const body = RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y + HOVER.height, z);
    this.body = this.world.createRigidBody(body.setCcdEnabled(true).lockRotations());
    this.world.createCollider(RAPIER.ColliderDesc.ball(RADIUS).setFriction(0).setMass(1), this.body);
    this.world.step();
  }

  /** Follows the centre line, or with `intoWall` leans on the right-hand wall. */
  tick(intoWall) {
    const { body, rings } = this;
    const [position, velocity] = [body.translation(), body.linvel()];
    while (along(rings[(this.progress + 1) % rings.length], RING.FORWARD, position, RING.CENTRE) > 0)
      this.progress++;
    const ring = rings[this.progress % rings.length];
    const [forward, across, up] = [
      vectorAt(ring, RING.FORWARD),
      vectorAt(ring, RING.ACROSS),
      vectorAt(ring, RING.UP),
    ];
    const speedAlong = (axis) => velocity.x * axis.x + velocity.y * axis.y + velocity.z * axis.z;
    const lift = this.hover(position, forward, across, up, speedAlong(up)) * TICK;
    const thrust = GRIP * (this.speed - speedAlong(forward));
    const steer =
      GRIP * ((intoWall ? 4 : -4 * along(ring, RING.ACROSS, position, RING.CENTRE)) - speedAlong(across));
    const push = (key) => up[key] * lift + forward[key] * thrust + across[key] * steer;
    body.applyImpulse({ x: push('x'), y: push('y'), z: push('z') }, true);
    this.world.step();
    this.scraping = along(ring, RING.ACROSS, position, RING.RIGHT) > -1.1 * RADIUS;
  }

  hover(position, forward, across, up, rising) {
    const { ray } = this;
    ray.dir = { x: -up.x, y: -up.y, z: -up.z };
    let [force, found] = [0, 0];
    for (const [right, ahead] of CORNERS) {
      const at = (key) => position[key] + across[key] * right + forward[key] * ahead;
      ray.origin = { x: at('x'), y: at('y'), z: at('z') };
      const hit = this.world.castRay(ray, HOVER.reach, true, undefined, undefined, undefined, this.body);
      if (!hit) continue;
      force += HOVER.stiffness * (HOVER.height - hit.timeOfImpact) - HOVER.damping * rising;
      found++;
    }
    if (found === 0) this.misses++;
    return force;
  }
}

/** For a layout of one closed route. */
export async function createRapierCraft(track, speed) {
  await RAPIER.init();
  return new RapierCraft(track, speed);
}
