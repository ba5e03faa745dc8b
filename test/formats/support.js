import { readFileSync } from 'node:fs';
import { createLayout, createZone } from '../../src/layout/create.ts';
import { InputError } from '../../src/layout/input-error.ts';
import { routeThrough } from '../support/layouts.js';

export const bytesOf = (text) => new TextEncoder().encode(text);
export const textOf = (bytes) => new TextDecoder().decode(bytes);
export const fixture = (name) =>
  new Uint8Array(readFileSync(new URL(`../fixtures/${name}`, import.meta.url)));

/** The message of the InputError that `work` throws. */
export async function refusal(work) {
  try {
    await work();
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
  throw new Error('The input was accepted.');
}

/**
 * A circuit that starts along +Z and turns right. It has a pit lane on the left of the first straight, a span
 * without its right wall, a corkscrew, a jump and a teleporter.
 */
export function setPieces() {
  const main = routeThrough(
    [
      [0, 0, 0],
      [0, 0, 20],
      [0, 0, 100],
      [0, 0, 120],
      { position: [30, 0, 150], rightWall: false },
      [60, 0, 120],
      { position: [60, 0, 100], maglock: true },
      { position: [60, 0, 40], tilt: 360 },
      { position: [60, 0, 20], tilt: 360, jump: true },
      { position: [60, 0, 10], tilt: 360 },
      { position: [60, 0, -10], tilt: 360, teleporter: true },
      { position: [0, 0, -20], tilt: 360 },
    ],
    { closed: true, colours: { floor: '#ff0000', walls: '#808080', supports: '#ffffff' } },
  );
  const pit = routeThrough([
    [-2.5, 0, 30],
    [-12, 0, 45],
    [-12, 0, 75],
    [-2.5, 0, 90],
  ]);
  const zone = createZone({ name: 'Lift', position: [60, 2, 15], rotation: [0, 30, 0], gravity: 0.5 });
  return createLayout({ name: 'Set pieces', routes: [main, pit], zones: [zone] });
}
