// The first release kept ghosts under a layout's name, which layouts may share or change. This says whose they are.
import type { Layout } from '../layout/layout.ts';
import type { Ghost } from '../sim/replay/ghost.ts';
import { layoutHash } from '../sim/replay/hash.ts';
import { Track } from '../track/track.ts';
import { fitOf, LEAST_FIT } from './ghost-fit.ts';

/** The states of one layout that are known, newest first. */
export type Past = readonly Layout[];

/** How well ghosts fit a layout while it had a name. One that was flown on a known state of it fits best of all. */
function claimOf(past: Past, name: string): (ghost: Ghost) => number {
  const named = past.find((layout) => layout.name === name);
  if (!named) return () => 0;
  const hashes = new Set(past.map(layoutHash));
  const track = new Track(named);
  return (ghost) => (hashes.has(ghost.layout) ? Infinity : fitOf(ghost, track));
}

/**
 * The ghosts under a layout's name that no other layout of that name fits better. Renaming left a copy under the
 * old name, which may hold ghosts that were later forgotten, so only the latest name that was its own counts.
 */
export async function inheritedGhosts(
  byName: ReadonlyMap<string, readonly Ghost[]>,
  own: Past,
  loadOthers: () => Promise<readonly Past[]>,
): Promise<Ghost[]> {
  for (const name of new Set(own.map((layout) => layout.name))) {
    const ghosts = byName.get(name);
    if (!ghosts) continue;
    const claim = claimOf(own, name);
    const fitting = ghosts.filter((ghost) => claim(ghost) >= LEAST_FIT);
    const others = fitting.some((ghost) => claim(ghost) < Infinity) ? await loadOthers() : [];
    const claims = others.map((past) => claimOf(past, name));
    const inherited = fitting.filter((ghost) => claims.every((other) => other(ghost) <= claim(ghost)));
    if (inherited.length > 0 || ghosts.length === 0) return inherited;
  }
  return [];
}
