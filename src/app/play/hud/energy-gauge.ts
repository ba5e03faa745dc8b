import { describeBoost, type EnergyState, energyStateOf } from '../../../play/wording.ts';
import { FULL_ENERGY } from '../../../sim/race/energy.ts';
import type { Simulation } from '../../../sim/simulation.ts';
import { el } from '../../widgets/dom.ts';
import { Bar } from './bar.ts';
import { asIs, Readout } from './readout.ts';

const SEGMENTS = 20;

/** Energy, and above it what pads are adding. */
export class EnergyGauge {
  private readonly boost = new Readout('hud-chip hud-boost', asIs);
  private readonly state = new Readout<EnergyState>('hud-label hud-energy-state', asIs, asIs);
  private readonly left = new Readout<number>('hud-energy-left', String);
  private readonly bar = new Bar('hud-energy-bar', SEGMENTS);
  readonly element = el(
    'div',
    'hud-gauge',
    this.boost.element,
    el(
      'div',
      'hud-plate hud-energy',
      el('div', 'hud-row', this.state.element, this.left.element),
      this.bar.element,
    ),
  );

  /** Rounded up, so that it shows nothing only when there is none. */
  show(sim: Simulation, energy: number): void {
    this.boost.show(describeBoost(sim));
    this.state.show(energyStateOf(sim, energy));
    this.left.show(Math.ceil(energy));
    this.bar.show(Math.ceil((SEGMENTS * energy) / FULL_ENERGY));
  }
}
