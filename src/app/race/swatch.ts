import { type Livery, liveryOf } from '../../play/liveries.ts';
import type { Racer } from '../../sim/field/racer.ts';
import { el } from '../widgets/dom.ts';

/** A craft's colour and trim. */
export class Swatch {
  readonly element = el('i', 'race-swatch');
  private livery: Livery | undefined;

  show(racer: Racer): this {
    const livery = liveryOf(racer);
    if (livery === this.livery) return this;
    this.livery = livery;
    this.element.title = livery.name;
    Object.assign(this.element.style, { background: livery.colour, color: livery.trim });
    return this;
  }
}
