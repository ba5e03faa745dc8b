// Remembers the speed pads that a craft still owes some of its speed to.

import { EVENT } from '../../sim/events.ts';
import type { Snapshot } from '../../sim/replay/snapshot.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { TICK } from '../../sim/tick.ts';
import { type Where, whereIs } from '../../track/checks/places.ts';
import type { PadRow } from '../../track/fittings/pads.ts';

/** Seconds of the usual drag after which nothing is left of the speed that a boost gave. */
const FADING = 1.5;

interface Taken {
  readonly pad: Where;
  readonly snapshot: Snapshot;
  readonly clock: number;
}

/** The pads that led up to a moment, and the states from which it can be flown again without them. */
export interface PadRun {
  readonly pads: readonly Where[];
  /** The earliest first. */
  readonly starts: readonly Snapshot[];
}

export class PadWatch {
  private taken: Taken[] = [];
  /** It runs as fast as drag takes speed away, so a zone without drag stops it. */
  private clock = 0;
  private boostedAt = 0;

  /** Null if the craft would be as fast without any pad. */
  get run(): PadRun | null {
    const { taken, clock } = this;
    if (taken.length === 0) return null;
    const first = taken.findLastIndex((each) => each.clock <= clock - FADING);
    return {
      pads: taken.map(({ pad }) => pad),
      starts: taken.slice(Math.max(0, first)).map(({ snapshot }) => snapshot),
    };
  }

  observe(sim: Simulation): void {
    const { craft, zone, pads } = sim.flight;
    if (sim.events & EVENT.PAD) {
      const { span, section } = pads.last as PadRow;
      const pad = whereIs(sim.track, { span, section: section + 0.5 });
      this.taken.push({ pad, snapshot: sim.snapshot(), clock: this.clock });
    }
    if (this.taken.length === 0) return;
    this.clock += Math.max(0, zone.drag) * TICK;
    if (craft.boosts > 0 || craft.kickTime > 0) this.boostedAt = this.clock;
    if (sim.events & EVENT.RESPAWN || this.clock > this.boostedAt + FADING) this.taken = [];
  }
}
