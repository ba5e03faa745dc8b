// Finds each label a place beside its point: on no other label, and on as little of the track as may be.
import { TURN } from '../../../math/repeatable.ts';
import { INSET } from '../../playtest/layers/callouts.ts';
import { type Box, covers } from '../../view/viewport.ts';

/** Pixels: the side of a cell in the map of where the track is, and how far labels keep from each other. */
const CELL = 8;
const APART = 3;
const DIRECTIONS = 16;
/** Pixels from a point to its label's edge. The least clears the widest heat. */
const REACHES = [15, 30, 52, 90, 140];
/** A place's cost counts the cells of track that it covers, and these: for facing inward, and for each further reach. */
const [INWARD_COST, REACH_COST] = [3, 1.2];
/** A leader that crosses other track seems to point at that. */
const CROSSING_COST = 3;
/** One that runs under another label seems to end there, or to be that one's. */
const HIDDEN_COST = 12;
/** What a new place must be better by, so that labels do not flit about in an orbit. */
const LOYALTY = 0.9;

export interface Placed extends Box {
  /** Which of the places round its point it had last; -1 for none. */
  place: number;
}

const overlap = (a: Box, b: Box) =>
  a.left < b.left + b.width + APART &&
  b.left < a.left + a.width + APART &&
  a.top < b.top + b.height + APART &&
  b.top < a.top + a.height + APART;

const angleOf = (place: number) => (TURN * place) / DIRECTIONS;
const reachOf = (place: number) => REACHES[Math.floor(place / DIRECTIONS)];

function moveTo(label: Box, x: number, y: number, place: number): void {
  const across = Math.cos(angleOf(place));
  const down = Math.sin(angleOf(place));
  const reach = reachOf(place);
  label.left = Math.round(x + across * (reach + label.width / 2) - label.width / 2);
  label.top = Math.round(y + down * (reach + label.height / 2) - label.height / 2);
}

/** It allocates only when the view grows. */
export class LabelRoom {
  private cells = new Uint8Array(0);
  private columns = 0;
  private width = 0;
  private height = 0;

  reset(width: number, height: number): void {
    this.width = width;
    this.height = height;
    this.columns = Math.ceil(width / CELL);
    const count = this.columns * Math.ceil(height / CELL);
    if (this.cells.length < count) this.cells = new Uint8Array(count);
    else this.cells.fill(0);
  }

  contains(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  addTrack(x: number, y: number): void {
    if (this.contains(x, y)) this.cells[this.cellAt(x, y)] = 1;
  }

  /** Moves the label to its place and adds it to `taken`, or says that it has none. `outward` is an angle, or NaN for any. */
  place(label: Placed, x: number, y: number, outward: number, taken: Box[]): boolean {
    let best = -1;
    let least = Infinity;
    for (let place = 0; place < DIRECTIONS * REACHES.length; place++) {
      const inward = (1 - (Math.cos(angleOf(place) - outward) || 0)) / 2;
      let cost = INWARD_COST * inward + REACH_COST * Math.floor(place / DIRECTIONS);
      if (place === label.place) cost -= LOYALTY;
      if (cost >= least) continue;
      moveTo(label, x, y, place);
      if (!this.isFree(label, taken)) continue;
      cost += this.trackUnder(label) + this.leaderCost(x, y, place, taken);
      if (cost >= least) continue;
      best = place;
      least = cost;
    }
    label.place = best;
    if (best < 0) return false;
    moveTo(label, x, y, best);
    taken.push(label);
    return true;
  }

  private cellAt(x: number, y: number): number {
    return Math.floor(y / CELL) * this.columns + Math.floor(x / CELL);
  }

  private leaderCost(x: number, y: number, place: number, taken: readonly Box[]): number {
    const angle = angleOf(place);
    let cost = 0;
    for (let along = reachOf(place); along > CELL; along -= CELL) {
      const across = x + along * Math.cos(angle);
      const down = y + along * Math.sin(angle);
      cost += CROSSING_COST * this.cells[this.cellAt(across, down)];
      for (let i = 0; i < taken.length; i++) if (covers(taken[i], across, down)) cost += HIDDEN_COST;
    }
    return cost;
  }

  private isFree(label: Box, taken: readonly Box[]): boolean {
    const { left, top, width, height } = label;
    if (Math.min(left, top, this.width - left - width, this.height - top - height) < INSET) return false;
    for (let i = 0; i < taken.length; i++) if (overlap(label, taken[i])) return false;
    return true;
  }

  /** With a margin, for the heat that borders it. */
  private trackUnder({ left, top, width, height }: Box): number {
    let count = 0;
    for (let row = Math.floor((top - INSET) / CELL); row * CELL < top + height + INSET; row++)
      for (let column = Math.floor((left - INSET) / CELL); column * CELL < left + width + INSET; column++)
        count += this.cells[row * this.columns + column];
    return count;
  }
}
