// An edit changes only what it is given, since a program may go on to edit the lanes itself. These do the editor's part.
import * as broken from '../edits/welds/broken.ts';
import { carryWelds } from '../edits/welds/carry.ts';
import { tiesOf } from '../edits/welds/ties.ts';
import type { Layout } from '../layout/layout.ts';
import { Track } from '../track/track.ts';
import { withinLimits } from './arguments.ts';

/** `after`, with the lanes that were welded in `before` taken along by their hosts, as in the editor. */
export function keepJoins(before: Layout, after: Layout): Layout {
  return withinLimits(carryWelds(tiesOf(new Track(withinLimits(before))), withinLimits(after)));
}

/** The junctions, section links and side connections of `before` that edits have broken in `after`. */
export function brokenJoins(before: Layout, after: Layout): broken.BrokenJoin[] {
  const track = new Track(withinLimits(before));
  const ties = tiesOf(track);
  track.update(withinLimits(after));
  return broken.brokenJoins(ties, track);
}
