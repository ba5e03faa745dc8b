import { Vec3 } from 'cannon-es';
import type { Layout } from '../../layout/layout.ts';
import type { Triple } from '../../math/vector.ts';
import { HULL_RADIUS } from '../../sim/craft/craft.ts';
import { Solid } from '../../track/blockout/solid.ts';

/** Where a craft on a path first meets the blockout, by its middle, its top or a side. Its belly may graze the ground. */
export function meetingWithBlockout({ blockout }: Layout, path: readonly Triple[]): Triple | undefined {
  const solid = blockout && new Solid(blockout);
  return (
    solid &&
    path.find((point, at) => {
      const [from, to] = [point, path[at + 1] ?? point].map((end) => new Vec3(...end));
      const across = new Vec3(to.z - from.z, 0, from.x - to.x).unit();
      return [Vec3.ZERO, Vec3.UNIT_Y, across, across.negate()].some((way) =>
        solid.stops(from.addScaledVector(HULL_RADIUS, way), to.addScaledVector(HULL_RADIUS, way)),
      );
    })
  );
}
