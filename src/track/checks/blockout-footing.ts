// What nodes and supports stand on. It goes by the passages, so that no track counts as buried which the warnings pass.
import { Vec3 } from 'cannon-es';
import type { Layout } from '../../layout/layout.ts';
import type { Triple } from '../../math/vector.ts';
import { GRAZE, type Solid } from '../blockout/solid.ts';
import { RING } from '../rings/ring-layout.ts';
import { ringValue } from '../rings/rings.ts';
import type { Footing } from '../supports.ts';
import type { Track } from '../track.ts';
import { Passages } from './blockout-passages.ts';
import { HEADROOM, SAME_PLACE } from './clearance.ts';

/** The height of the surface that a place belongs on: the first below it or, if it is buried, the first above that has room. */
export function footingIn(solid: Solid, track: Track): Footing {
  let known: { layout: Layout; passages: Passages } | undefined;

  /** A roof of one skin looks like ground from below. It is a roof if track that leads to the open is in sight. */
  function seesAiredTrack(place: Vec3, readsTrack?: () => void): boolean {
    readsTrack?.();
    if (known?.layout !== track.layout)
      known = { layout: track.layout, passages: new Passages(track, solid) };
    const { passages } = known;
    const box = [-SAME_PLACE, SAME_PLACE].flatMap((reach) => place.toArray().map((value) => value + reach));
    let seen = false;
    track.index.query(box, (span) => {
      for (let section = 0; section <= span.sections && !seen; section++) {
        const floor = new Vec3(...ringValue({ span, section }, RING.CENTRE));
        floor.y += GRAZE;
        seen =
          floor.distanceTo(place) < SAME_PLACE &&
          passages.isAired(passages.at({ span, section })) &&
          !solid.stops(floor, place);
      }
    });
    return seen;
  }

  return ([x, height, z]: Triple, readsTrack) => {
    const place = new Vec3(x, height + GRAZE, z);
    const sky = new Vec3(x, solid.top + 1, z);
    for (let hasRoom = true; ; ) {
      const below = solid.heightUnder(x, z, place.y);
      if (hasRoom && (!solid.covers(place) || (below !== undefined && seesAiredTrack(place, readsTrack))))
        return below;
      place.y += solid.firstMeeting(place, sky) * (sky.y - place.y) + GRAZE;
      hasRoom = !solid.stops(place, new Vec3(x, place.y - 2 * GRAZE + HEADROOM, z));
    }
  };
}
