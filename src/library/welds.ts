// The library's edits have no track at hand, from which to read what is welded to what.
import * as broken from '../edits/welds/broken.ts';
import { carryWelds } from '../edits/welds/carry.ts';
import { tiesOf } from '../edits/welds/ties.ts';
import { InputError } from '../layout/input-error.ts';
import type { Layout } from '../layout/layout.ts';
import { Track } from '../track/track.ts';
import { withinLimits } from './arguments.ts';

/** A result keeps the track that it was made with, which its next edit has only to bring up to date. */
const tracks = new WeakMap<Layout, Track>();

/** Null for a layout past the limits, which an edit may be mending. */
function trackOf(layout: Layout): Track | null {
  try {
    const track = tracks.get(layout) ?? new Track(withinLimits(layout));
    track.update(layout);
    tracks.set(layout, track);
    return track;
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

/** The result of an edit, with its welded ends carried as in the editor, and checked against the limits. */
export function welded(before: Layout, after: Layout): Layout {
  withinLimits(after);
  const track = before.routes.length > 1 && trackOf(before);
  if (!track) return after;
  const carried = carryWelds(tiesOf(track), after);
  tracks.set(carried === after ? after : withinLimits(carried), track);
  return carried;
}

/** The junctions, section links and side connections of `before` that edits have broken in `after`. */
export function brokenJoins(before: Layout, after: Layout): broken.BrokenJoin[] {
  const track = new Track(withinLimits(before));
  const ties = tiesOf(track);
  track.update(withinLimits(after));
  return broken.brokenJoins(ties, track);
}
