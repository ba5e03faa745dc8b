// Notes what one flight leaves to be drawn on the track.
import type { Triple } from '../../math/vector.ts';
import { solveGrowth } from '../../sim/craft/handling.ts';
import { EVENT } from '../../sim/events.ts';
import type { PoweredLap } from '../../sim/replay/ghost.ts';
import { GhostRecorder } from '../../sim/replay/ghost-recorder.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { LipWatch } from '../jumps/lip-watch.ts';
import { Passage } from '../jumps/passage.ts';
import type { Footprint, Landing, WallHit } from './reports.ts';

/** Fifteen poses a second, for at most five minutes. */
const TICKS_A_POSE = 8;
const MOST_POSES = 4500;

function hitOf({ contact, flight: { floor } }: Simulation): WallHit {
  const { span, section, fraction, left, right } = floor;
  return {
    position: contact.position.toArray(),
    node: span.from.id,
    at: (section + fraction) / Math.max(1, span.sections),
    side: contact.normal.dot(left.inward) > contact.normal.dot(right.inward) ? 'left' : 'right',
    speed: contact.speed,
  };
}

interface Leap {
  readonly passage: Passage;
  /** Along the lap, where it came down. */
  distance: number;
  touchdown?: Triple;
}

/** Where a flight meets the floor, as a jump's drawn arc does. The hover takes hold some units sooner. */
function touchdownOf({ flight: { craft, floor, handling } }: Simulation): Triple {
  const { position, velocity } = craft;
  const { normal, height } = floor;
  const rising = velocity.dot(normal);
  const seconds = solveGrowth(-rising, handling.airGravity / 2, height);
  return position
    .addScaledVector(seconds, velocity)
    .addScaledVector(-height - rising * seconds, normal)
    .toArray();
}

function landingOf({ passage, distance, touchdown }: Leap): Landing {
  const { gap, last, path, outcome, arrived } = passage;
  const lost = outcome === 'lost';
  const height = last.to.position[1];
  const sinking = lost && !arrived ? path.findLast(([, y]) => y >= height) : undefined;
  return { jump: gap.from.id, position: sinking ?? touchdown ?? (path.at(-1) as Triple), distance, lost };
}

export class FootprintLog {
  private readonly hits: WallHit[] = [];
  private readonly landings: Landing[] = [];
  private readonly watch = new LipWatch();
  private inFlight: Leap[] = [];
  private readonly recorder: GhostRecorder | null;
  private readonly throttles: number[] = [];
  private recording: boolean;

  /** `posed` asks for the first lap's poses too. */
  constructor(
    private readonly sim: Simulation,
    posed: boolean,
  ) {
    this.recording = posed;
    this.recorder = posed ? new GhostRecorder(TICKS_A_POSE) : null;
    this.recorder?.begin(sim);
    this.throttles.push(sim.craft.throttle);
  }

  get marks(): Pick<Footprint, 'hits' | 'landings' | 'lap'> {
    return { hits: this.hits, landings: this.landings, lap: this.poses() };
  }

  observe(): void {
    const { sim, recorder } = this;
    if (sim.events & EVENT.WALL_HIT) this.hits.push(hitOf(sim));
    this.followJumps();
    if (!recorder || !this.recording) return;
    const atLine = sim.events & EVENT.LINE;
    if (atLine) recorder.finish(sim, sim.time - (sim.lapTime ?? 0));
    else recorder.observe(sim);
    this.throttles[recorder.rowCount - 1] = sim.craft.throttle;
    this.recording = !atLine && recorder.rowCount < MOST_POSES;
  }

  private followJumps(): void {
    const { sim, watch } = this;
    const lips = watch.lipsPassed(sim);
    for (let i = 0; i < lips.length; i++) {
      const isNew = !this.inFlight.some(({ passage }) => passage.gaps.includes(lips[i]));
      // A craft that fell off before the lip tells nothing of the jump.
      if (isNew && watch.cameOverTrack)
        this.inFlight.push({ passage: new Passage(sim, lips[i]), distance: 0 });
    }
    watch.remember(sim);
    if (this.inFlight.length === 0) return;
    for (const leap of this.inFlight) {
      const { passage } = leap;
      const aloft = !passage.arrived && !(sim.events & EVENT.RESPAWN);
      if (aloft) leap.distance = sim.distance;
      passage.observe(sim);
      if (aloft && passage.arrived && !(sim.events & EVENT.TELEPORT)) leap.touchdown = touchdownOf(sim);
      if (passage.outcome) this.landings.push(landingOf(leap));
    }
    this.inFlight = this.inFlight.filter(({ passage }) => !passage.outcome);
  }

  private poses(): PoweredLap | null {
    const { recorder, sim, throttles } = this;
    if (!recorder || recorder.rowCount < 2) return null;
    const rows = recorder.rowsSoFar();
    return { lapLength: sim.track.lap.length, rows, throttles: Float32Array.from(throttles) };
  }
}
