import { vec3d } from 'wgpu-matrix';
import { padRowsOf } from '../../../src/track/fittings/pads.ts';
import { RING } from '../../../src/track/rings/ring-layout.ts';
import { baseRingValue, edgeOf } from '../../../src/track/rings/rings.ts';
import { SIDES } from '../../../src/track/span.ts';
import { Track } from '../../../src/track/track.ts';

/** The middle of every tile that a craft would find a pad on. */
export const tilesOf = (layout) =>
  new Track(layout).spans().flatMap((span) =>
    padRowsOf(span).flatMap((row) =>
      SIDES.filter((side) => row[side]).map((side) => {
        const [centre, edge] = [RING.CENTRE, edgeOf(side)].map((value) =>
          baseRingValue({ span, section: row.section + 0.5 }, value),
        );
        return { kind: row[side], side, point: [...vec3d.midpoint(centre, edge)] };
      }),
    ),
  );

/** Each node's pads, on one route. */
export const padsAlong = (layout, route = 0) => layout.routes[route].nodes.map(({ pads }) => pads);

export const pad = (at, side = 'both', kind = 'speed') => ({ at, side, kind });
