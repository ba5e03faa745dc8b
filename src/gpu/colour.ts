import { clamp, lerp } from '../math/scalar.ts';

/** Red, green, blue and opacity, a byte each from the lowest up, as WGSL's `unpack4x8unorm` reads them. */
export type Colour = number;

export function withOpacity(colour: Colour, opacity: number): Colour {
  return (colour & 0xffffff) | (Math.round(clamp(opacity, 0, 1) * 255) << 24);
}

/** From `#rrggbb`. */
export function rgba(hex: string, opacity = 1): Colour {
  const value = Number.parseInt(hex.slice(1, 7), 16);
  return withOpacity((value >> 16) | (value & 0xff00) | ((value & 0xff) << 16), opacity);
}

export function mixColours(from: Colour, to: Colour, fraction: number): Colour {
  let mixed = 0;
  for (let shift = 0; shift < 32; shift += 8) {
    mixed |= Math.round(lerp((from >> shift) & 0xff, (to >> shift) & 0xff, fraction)) << shift;
  }
  return mixed;
}
