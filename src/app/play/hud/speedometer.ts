import type { Simulation } from '../../../sim/simulation.ts';
import { el } from '../../widgets/dom.ts';
import { Bar } from './bar.ts';
import { Readout } from './readout.ts';

/** Taking a unit as ten metres. */
const KMH_A_UNIT_A_SECOND = 36;
const SPEED_SEGMENTS = 24;
/** The segment that lights at the class's top speed. Those after it are for dives and low-drag zones. */
const TOP_SPEED_SEGMENT = 21;
const THRUST_SEGMENTS = 24;
const BRAKE_SEGMENTS = 4;

/** Speed, thrust and the two airbrakes. */
export class Speedometer {
  private readonly kmh = new Readout<number>('hud-kmh', String);
  private readonly units = new Readout<number>('hud-units', (tenths) => `${(tenths / 10).toFixed(1)} u/s`);
  private readonly speed = new Bar('hud-speed-bar', SPEED_SEGMENTS);
  private readonly thrust = new Bar('hud-thrust-bar', THRUST_SEGMENTS);
  private readonly leftBrake = new Bar('hud-brake-bar left', BRAKE_SEGMENTS);
  private readonly rightBrake = new Bar('hud-brake-bar', BRAKE_SEGMENTS);
  readonly element = el(
    'div',
    'hud-plate hud-speed',
    el('div', 'hud-figures', this.kmh.element, el('span', 'hud-label', 'km/h')),
    this.speed.element,
    this.thrust.element,
    el(
      'div',
      'hud-row',
      this.leftBrake.element,
      el('span', 'hud-label', 'Brakes'),
      this.rightBrake.element,
      this.units.element,
    ),
  );

  show({ speed, handling, craft }: Simulation): void {
    this.kmh.show(Math.round(speed * KMH_A_UNIT_A_SECOND));
    this.units.show(Math.round(10 * speed));
    this.speed.show((TOP_SPEED_SEGMENT * speed) / (handling.topSpeed || 1));
    this.thrust.show(THRUST_SEGMENTS * craft.throttle);
    this.leftBrake.show(BRAKE_SEGMENTS * craft.leftBrake);
    this.rightBrake.show(BRAKE_SEGMENTS * craft.rightBrake);
  }
}
