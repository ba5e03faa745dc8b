import type { JumpZone } from '../../layout/jump-zone.ts';
import type { Zone } from '../../layout/zone.ts';
import { STANCE } from '../../sim/craft/craft.ts';
import { EVENT } from '../../sim/events.ts';
import type { Simulation } from '../../sim/simulation.ts';
import type { Place, Side, Span } from '../../track/span.ts';

/** How a craft came to grief, as far as can be seen from its flight. */
export interface Loss {
  readonly cause: 'fall' | 'stall';
  /** For a fall, where it last had floor under it: that is the place to mend. For a stall, the furthest that it got. */
  readonly place: Place;
  /** At that place, along the lap and over all laps; and over all laps at the end of its fall. */
  readonly distance: number;
  readonly progress: number;
  readonly furthest: number;
  /** How far it had come since the start or its last respawn. */
  readonly runUp: number;
  /** The edge that it went over, and whether it was in the air before it did. */
  readonly edge: Side | null;
  readonly flew: boolean;
  /** What it felt, touched and went through shortly before. The latest zone comes first. */
  readonly zones: readonly Zone[];
  readonly jumpZones: readonly JumpZone[];
  readonly touched: Span | null;
  readonly teleported: boolean;
}

/** Seconds before a loss in which a zone may have caused it, and a wall or a teleporter. */
const ZONE_MEMORY = 5;
const MEMORY = 1.5;

/** Of zones and when each was last felt, those since a time, the latest first. */
function feltSince<Felt>(zones: ReadonlyMap<Felt, number>, time: number): Felt[] {
  const felt = [...zones].filter(([, last]) => last >= time);
  return felt.sort((a, b) => b[1] - a[1]).map(([zone]) => zone);
}

class Footing {
  section = 0;
  distance = 0;
  progress = -Infinity;
  time = 0;

  constructor(public span: Span) {}

  take(sim: Simulation): void {
    const { floor } = sim.flight;
    this.span = floor.span;
    this.section = floor.section + floor.fraction;
    this.distance = sim.distance;
    this.progress = sim.progress;
    this.time = sim.time;
  }
}

/** Watches a run's ticks, and remembers what would explain a loss. */
export class LossLog {
  private readonly last: Footing;
  private readonly furthest: Footing;
  private readonly zones = new Map<Zone, number>();
  private readonly jumpZones = new Map<JumpZone, number>();
  private progress = 0;
  private setOut = Number.NaN;
  private edge: Side | null = null;
  private flew = false;
  private touched: Span | null = null;
  private touchedAt = -Infinity;
  private teleportedAt = -Infinity;

  constructor(start: Span) {
    this.last = new Footing(start);
    this.furthest = new Footing(start);
  }

  /** Returns the loss, on a tick on which the craft is respawned. */
  observe(sim: Simulation): Loss | null {
    const fall = sim.events & EVENT.RESPAWN ? this.lossAt('fall', this.last) : null;
    const { craft, floor, jumpZones } = sim.flight;
    if (fall || Number.isNaN(this.setOut)) {
      this.setOut = sim.progress;
      this.furthest.take(sim);
    }
    this.progress = sim.progress;
    if (sim.zone) this.zones.set(sim.zone, sim.time);
    for (const zone of jumpZones.felt) this.jumpZones.set(zone, sim.time);
    if (sim.events & EVENT.TELEPORT) this.teleportedAt = sim.time;
    if (sim.events & EVENT.SCRAPE) {
      this.touched = sim.contact.span;
      this.touchedAt = sim.time;
    }
    if (!sim.airborne) {
      this.last.take(sim);
      if (sim.progress > this.furthest.progress) this.furthest.take(sim);
    }
    if (craft.stance === STANCE.OVER) {
      this.edge = null;
      this.flew = sim.airborne;
    } else if (!floor.span.isGap && Math.min(floor.left.clearance, floor.right.clearance) < 0) {
      this.edge ??= floor.left.clearance < 0 ? 'left' : 'right';
    }
    return fall;
  }

  /** For a run that was given up. */
  stall(): Loss {
    return this.lossAt('stall', this.furthest);
  }

  private lossAt(cause: Loss['cause'], { span, section, distance, progress, time }: Footing): Loss {
    return {
      cause,
      place: { span, section },
      distance,
      progress,
      furthest: Math.max(progress, this.progress),
      runUp: progress - this.setOut,
      edge: this.edge,
      flew: this.flew,
      zones: feltSince(this.zones, time - ZONE_MEMORY),
      jumpZones: feltSince(this.jumpZones, time - ZONE_MEMORY),
      touched: this.touchedAt >= time - MEMORY ? this.touched : null,
      teleported: this.teleportedAt >= time - MEMORY,
    };
  }
}
