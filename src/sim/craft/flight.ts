import { Vec3 } from 'cannon-es';
import { DEFAULT_ZONE, type Zone } from '../../layout/zone.ts';
import type { Span } from '../../track/span.ts';
import type { Track } from '../../track/track.ts';
import { Floor } from '../collision/floor.ts';
import { ARRIVAL, Locator } from '../collision/locator.ts';
import { Walls } from '../collision/walls.ts';
import { createControls } from '../controls.ts';
import type { Course } from '../course.ts';
import { EVENT } from '../events.ts';
import { TICK } from '../tick.ts';
import { flatten } from '../vectors.ts';
import { Craft, STANCE } from './craft.ts';
import { bendWithFloor, GREATEST_SPEED, holdOf, sumForces } from './forces.ts';
import { BELLY, type Handling } from './handling.ts';
import { JumpZoneForces } from './jump-zones.ts';
import { PadSensor, spendPads } from './pads.ts';
import { RigidBody } from './rigid-body.ts';
import { Scratch, type Situation, senseFloor } from './situation.ts';
import { answerControls, turn } from './steering.ts';
import { ZoneFinder } from './zone-finder.ts';

/** A tick is split so that no step is longer than this: half a craft. */
const LONGEST_STEP = 0.5;
/** Any slower tick is one step, by a margin that rounding cannot cross. */
const ONE_STEP_SPEED = (0.99 * LONGEST_STEP) / TICK;

/** The physics of one craft on one track, a step at a time. It knows nothing of laps. */
export class Flight implements Situation {
  readonly craft = new Craft();
  readonly controls = createControls();
  readonly floor: Floor;
  readonly walls: Walls;
  readonly locator: Locator;
  /** The zone in force, if any; `zone` is the same, or settings that change nothing. */
  governing: Zone | null = null;
  zone: Situation['zone'] = DEFAULT_ZONE;
  dt = TICK;
  support = 0;
  traction = 1;
  stretch = 0;
  /** @internal */
  readonly scratch = new Scratch();
  /** @internal */
  jumpZones = new JumpZoneForces([], 0);
  /** @internal */
  readonly pads = new PadSensor(this);
  private readonly oldNormal = new Vec3();
  private zones = new ZoneFinder([]);
  private readonly body = new RigidBody(this);

  constructor(
    track: Track,
    span: Span,
    public handling: Handling,
  ) {
    this.floor = new Floor(span);
    this.walls = new Walls(track, this, this.body);
    this.locator = new Locator(track, this, this.walls);
  }

  tune(handling: Handling, zones: readonly Zone[]): void {
    this.handling = handling;
    this.zones = new ZoneFinder(zones);
    this.floor.faceted = handling.meshFloor;
    this.floor.measure(this.craft.position);
    this.findZone();
  }

  /** Sets the length of the coming tick's steps, and returns their number. */
  splitTick(): number {
    const { velocity } = this.craft;
    this.dt = TICK;
    if (velocity.lengthSquared() < ONE_STEP_SPEED * ONE_STEP_SPEED) return 1;
    const speed = velocity.length();
    if (speed > GREATEST_SPEED) velocity.scale(GREATEST_SPEED / speed, velocity);
    const steps = 1 + Math.floor((Math.min(speed, GREATEST_SPEED) * TICK) / LONGEST_STEP);
    this.dt = TICK / steps;
    return steps;
  }

  findZone(): void {
    this.governing = this.zones.along(this.craft.cameFrom, this.craft.position);
    this.zone = this.governing ?? DEFAULT_ZONE;
    this.jumpZones.along(this.craft.cameFrom, this.craft.position);
  }

  /** One step under the forces of flight, stopped by the floor and walls while the craft is over them. */
  move(): void {
    const { craft, floor, body, dt } = this;
    this.findZone();
    senseFloor(this);
    answerControls(this);
    turn(this);
    sumForces(this, body.force);
    spendPads(craft, dt);
    craft.cameFrom.copy(craft.position);
    const over = craft.stance === STANCE.OVER;
    body.gap = floor.height - BELLY;
    const grounded = over && body.block(floor.normal);
    if (over) this.walls.block();
    body.step();
    if (grounded) flatten(craft.velocity, floor.normal);
    this.walls.settle();
  }

  /** Finds the floor after a move. */
  locate(course: Course): void {
    const { craft, floor, locator, oldNormal } = this;
    const wasOver = craft.stance === STANCE.OVER;
    oldNormal.copy(floor.normal);
    locator.update(course);
    if (wasOver && locator.arrival !== ARRIVAL.DROPPED) bendWithFloor(this, oldNormal);
  }

  /**
   * Notes whether the last tick ended in the air, and returns its events.
   * @internal
   */
  noteAir(): number {
    const { craft, aloft } = this;
    if (aloft === craft.airborne) return 0;
    craft.airborne = aloft;
    return aloft ? EVENT.TAKE_OFF : EVENT.LANDING;
  }

  /** Whether the craft is beyond the floor's cushion and out of maglock's hold. */
  get aloft(): boolean {
    const { craft, floor, handling } = this;
    if (craft.stance !== STANCE.OVER) return true;
    return floor.height > 2 * handling.hoverReach && (craft.airborne || holdOf(craft) < 1);
  }
}
