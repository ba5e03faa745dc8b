import type { RouteId } from '../../../layout/layout.ts';
import { clamp } from '../../../math/scalar.ts';
import type { Controls } from '../../controls.ts';
import type { Simulation } from '../../simulation.ts';
import type { Driver } from '../driver.ts';
import { Pathfinder } from '../pathfinder.ts';
import { zonesAlong } from '../speed-plan.ts';
import { Foresight } from './foresight.ts';
import { GLANCE_TICKS, type Glance } from './glance.ts';
import { Hands, Wish } from './hands.ts';
import { chooseSpeed, chooseYaw, Intent, isCommitted, marginFor } from './intent.ts';
import { Luck } from './luck.ts';
import { type Lane, Orders } from './orders.ts';
import { type OwnLine, playersLine } from './own-line.ts';
import { RoadAhead } from './road-ahead.ts';
import { Senses } from './senses.ts';
import type { Identity } from './skills.ts';
import { type Traits, traitsOf } from './traits.ts';

/** Too fast by this share, a player brakes in full with the thrust off. */
const FAR_TOO_FAST = 0.2;
/** Missing this many airbrakes' worth of yaw, a player is as eager to use one as they ever get. */
const MOST_MISSING = 2;
/** Extra steering for each part of it that the craft has yet to answer. */
const URGENCY = 1;

/** A modelled player, who sees late and with error and has the same five controls as a person. */
export class Player implements Driver {
  readonly orders = new Orders();
  readonly traits: Traits;
  private readonly pathfinder: Pathfinder<OwnLine>;
  private readonly luck: Luck;
  private readonly senses: Senses;
  private readonly road: RoadAhead;
  private readonly foresight: Foresight;
  private readonly hands: Hands;
  private readonly intent = new Intent();
  private readonly wish = new Wish();
  private lane: Lane = 0;
  private relocations = -1;
  private ticks = 0;

  /** With `via`, the player takes that route, such as a shortcut, on every lap. */
  constructor(
    private readonly sim: Simulation,
    identity: Identity,
    via?: RouteId,
  ) {
    const traits = traitsOf(identity);
    this.traits = traits;
    this.pathfinder = new Pathfinder(sim, via, (_, route) =>
      playersLine(sim, identity.skill, route, marginFor(traits, sim.handling), this.lane),
    );
    this.luck = new Luck(sim, traits.seed);
    this.senses = new Senses(sim, traits, this.luck);
    this.road = new RoadAhead(traits);
    this.foresight = new Foresight(this.senses.lag);
    this.hands = new Hands(traits, this.luck);
  }

  /** The controls for the coming tick. The object is reused. */
  drive(): Readonly<Controls> {
    if (this.ticks++ % GLANCE_TICKS === 0) this.glance();
    return this.hands.controls;
  }

  /** Takes another route from now on, such as a pit lane, or with none the lap. */
  aimFor(via: RouteId | undefined): void {
    this.pathfinder.aimFor(via);
  }

  private glance(): void {
    const { sim, pathfinder, road, foresight, hands, orders } = this;
    if (orders.lane !== this.lane) {
      this.lane = orders.lane;
      pathfinder.changeLine();
    }
    const newLine = pathfinder.keepUp();
    const { follower } = pathfinder;
    const { line } = follower;
    if (line.count === 0) return;
    if (newLine) road.learn(zonesAlong(line, sim.handling, sim.conditions.zones));
    this.luck.drift(line.hand);
    const seen = this.senses.look(follower, newLine || this.relocations !== sim.relocations);
    this.relocations = sim.relocations;
    road.read(line, seen);
    if (this.senses.stuck) road.ignoreBends();
    foresight.reckon(seen, road, sim.handling);
    this.decide(foresight.now);
    hands.move(this.wish);
    foresight.remember(hands.action);
  }

  private decide(now: Readonly<Glance>): void {
    const { road, traits, intent, wish, orders } = this;
    const { handling } = this.sim;
    chooseYaw(now, road, traits, handling, intent);
    chooseSpeed(now, road, traits, handling, intent);
    const { yaw } = intent;
    const steer = clamp(yaw / (handling.steerSpeed + 1e-9), -1, 1);
    const missing = (yaw - steer * handling.steerSpeed) / (handling.airbrakeTurn * now.speed + 1e-9);
    const committed = isCommitted(now, road);
    const excess = now.speed / Math.min(intent.speed, committed ? Infinity : orders.speed) - 1;
    wish.steer = clamp(steer + URGENCY * (steer - now.steer), -1, 1);
    wish.airbrake = clamp(traits.airbrake * clamp(missing, -MOST_MISSING, MOST_MISSING), -1, 1);
    wish.brake = clamp(excess / FAR_TOO_FAST, 0, 1);
    wish.thrust = orders.lifting && !committed ? 0 : 1 - wish.brake;
    wish.pitch = clamp(traits.pitch * now.pitch, -1, 1);
  }
}
