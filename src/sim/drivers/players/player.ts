import type { RouteId } from '../../../layout/layout.ts';
import { clamp } from '../../../math/scalar.ts';
import type { Controls } from '../../controls.ts';
import type { Simulation } from '../../simulation.ts';
import type { Driver } from '../driver.ts';
import { Pathfinder } from '../pathfinder.ts';
import { Foresight } from './foresight.ts';
import { Hands, Wish } from './hands.ts';
import { HULL_ROOM, wantedSpeed, wantedYaw } from './intent.ts';
import { type OwnLine, ownLine } from './own-line.ts';
import { RoadAhead } from './road-ahead.ts';
import { GLANCE_TICKS, type Glance, Senses } from './senses.ts';
import type { Identity } from './skills.ts';
import { type Traits, traitsOf } from './traits.ts';

/** Too fast by these shares, a player starts to brake, and brakes in full with the thrust off. */
const [TOO_FAST, FAR_TOO_FAST] = [0, 0.2];
/** Extra steering for each part of it that the craft has yet to answer. */
const URGENCY = 1;

/** A modelled player, who sees late and with error and has the same five controls as a person. */
export class Player implements Driver {
  private readonly traits: Traits;
  private readonly pathfinder: Pathfinder;
  private readonly senses: Senses;
  private readonly road: RoadAhead;
  private readonly foresight: Foresight;
  private readonly hands: Hands;
  private readonly wish = new Wish();
  private relocations = -1;
  private ticks = 0;

  /** With `via`, the player takes that route, such as a shortcut, on every lap. */
  constructor(
    private readonly sim: Simulation,
    identity: Identity,
    via?: RouteId,
  ) {
    const traits = traitsOf(identity);
    const margin = () => HULL_ROOM + traits.caution * traits.scatter * sim.handling.topSpeed;
    this.traits = traits;
    this.pathfinder = new Pathfinder(sim, via, (track, route) => ownLine(track, route, margin()));
    this.senses = new Senses(sim, traits);
    this.road = new RoadAhead(traits);
    this.foresight = new Foresight(this.senses.lag);
    this.hands = new Hands(traits, this.senses.chance);
  }

  /** The controls for the coming tick. The object is reused. */
  drive(): Readonly<Controls> {
    if (this.ticks++ % GLANCE_TICKS === 0) this.glance();
    return this.hands.controls;
  }

  private glance(): void {
    const { sim, pathfinder, road, foresight, hands } = this;
    const newLine = pathfinder.keepUp();
    const line = pathfinder.follower.line as OwnLine;
    if (line.count === 0) return;
    const glance = this.senses.look(
      pathfinder.follower,
      line.hand,
      newLine || this.relocations !== sim.relocations,
    );
    this.relocations = sim.relocations;
    road.read(line, glance);
    foresight.reckon(glance, road, sim.handling);
    this.decide(foresight.now);
    hands.move(this.wish, line.hand);
    foresight.remember(hands.action);
  }

  private decide(now: Readonly<Glance>): void {
    const { road, traits, wish } = this;
    const { handling } = this.sim;
    const yaw = wantedYaw(now, road, traits, handling);
    const steer = clamp(yaw / (handling.steerSpeed + 1e-9), -1, 1);
    const missing = (yaw - steer * handling.steerSpeed) / (handling.airbrakeTurn * now.speed + 1e-9);
    const excess = now.speed / wantedSpeed(now, road, traits, handling) - 1;
    wish.steer = clamp(steer + URGENCY * (steer - now.steer), -1, 1);
    wish.airbrake = clamp(traits.airbrake * clamp(missing, -2, 2), -1, 1);
    wish.brake = clamp((excess - TOO_FAST) / (FAR_TOO_FAST - TOO_FAST), 0, 1);
    wish.thrust = 1 - wish.brake;
    wish.pitch = clamp(traits.pitch * now.pitch, -1, 1);
  }
}
