import type { Simulation } from '../../sim/simulation.ts';
import { lengthOf } from '../../track/lap.ts';
import type { Place } from '../../track/span.ts';
import { sectionLengthOf } from '../../track/walk.ts';
import type { Turn } from '../../track/ways/turns.ts';
import { type Branch, type Stretch, stretchesOf, turnsAlong } from '../../track/ways/ways.ts';

/** A craft may pass a shorter piece of a route without leaving the floor beside it. */
const SHORTEST_PIECE = 20;
/** Further than a craft flies in a tick. */
const REACH = 3;

interface Checkpoint extends Place {
  /** The last turn before it. */
  readonly turn: Turn;
}

export function middleOf(stretches: readonly Stretch[]): Place {
  let left = stretches.reduce((sum, stretch) => sum + lengthOf(stretch), 0) / 2;
  for (const stretch of stretches) {
    const { span, from } = stretch;
    if (left <= lengthOf(stretch))
      return { span, section: span.isGap ? 0 : from + left / sectionLengthOf(span) };
    left -= lengthOf(stretch);
  }
  return { span: stretches[0].span, section: stretches[0].from };
}

/** Sees that a craft which is sent by a branch really goes that way: it must pass the middle of each route on it. */
export class Checkpoints {
  private ahead: Checkpoint[];

  constructor(branch: Branch) {
    const stretches = stretchesOf(branch);
    const turns = turnsAlong(branch);
    this.ahead = turns.flatMap((turn) => {
      const { route } = turn.to.span;
      const piece = stretches.filter(({ span }) => span.route === route && !span.from.teleporter);
      const length = piece.reduce((sum, stretch) => sum + lengthOf(stretch), 0);
      const counts = route === branch.route ? length > 0 : length >= SHORTEST_PIECE;
      return counts ? [{ ...middleOf(piece), turn }] : [];
    });
  }

  /** The first turn that the craft did not make. */
  get missed(): Turn | undefined {
    return this.ahead[0]?.turn;
  }

  observe({ flight: { floor } }: Simulation): void {
    for (const checkpoint of this.ahead) {
      const { span, section } = checkpoint;
      if (span !== floor.span) continue;
      if (span.isGap || Math.abs(floor.section + floor.fraction - section) * sectionLengthOf(span) < REACH)
        this.ahead = this.ahead.filter((other) => other !== checkpoint);
    }
  }
}
