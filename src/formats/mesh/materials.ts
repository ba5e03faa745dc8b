import { networkColours } from '../../gpu/track/network-looks.ts';
import type { Route, TrackNode } from '../../layout/layout.ts';
import type { Triple } from '../../math/vector.ts';
import type { Part } from './tiles.ts';

export interface TrackMaterial {
  readonly name: string;
  /** As `#rrggbb`. */
  readonly colour: string;
}

export const ROUGHNESS = 0.6;
export const PART_NAMES = { floor: 'Floor', wall: 'Walls' } as const;

const MAGLOCK = { name: 'Maglock', colour: '#268cff' };
const RECHARGE = { name: 'Recharge', colour: '#33ff80' };
const BOTH = { name: 'Maglock recharge', colour: '#2ee0e0' };

/** Routes that look alike share one. */
export function materialOf({ colours, network }: Route, part: Part): TrackMaterial {
  const colour = (colours ?? networkColours(network))[part === 'floor' ? 'floor' : 'walls'];
  return { name: `${PART_NAMES[part]} ${colours ? colour : network}`, colour };
}

/** For the floor of the span that leaves a node, if a player must be able to tell it from the rest. */
export function materialOfFlags({ maglock, recharge }: TrackNode): TrackMaterial | undefined {
  if (maglock) return recharge ? BOTH : MAGLOCK;
  return recharge ? RECHARGE : undefined;
}

/** A material's colour is linear, and the layout's are sRGB. */
export function linearColour(hex: string): Triple {
  const channel = (at: number) => {
    const value = Number.parseInt(hex.slice(at, at + 2), 16) / 255;
    return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
  };
  return [channel(1), channel(3), channel(5)];
}
