// How each network's track looks.
import type { Route, RouteColours } from '../../layout/layout.ts';
import type { Network } from '../../rules/networks.ts';
import { type Colour, rgba } from '../colour.ts';

export interface Look {
  readonly floor: Colour;
  readonly walls: Colour;
  readonly supports: Colour;
  /** Of the kerbs and the rails along the walls' tops. */
  readonly accent: Colour;
  /** Four fractions, a byte each: see `lanes`. */
  readonly lanes: number;
}

export const LIP_COLOUR = rgba('#ffb020');
export const LANDING_COLOUR = rgba('#35e08a');
export const PIT_COLOUR = rgba('#33ff80');
export const PORTAL_COLOUR = rgba('#e055ff');

/** A line on each half of the floor, `offset` of the way out and `width` units wide, and arrows down the middle. */
function lanes(offset: number, width: number, line: 'dashed' | 'solid', arrows: number): number {
  const fractions = [offset, 2 * width, Number(line === 'solid'), arrows];
  return fractions.reduce((word, fraction, byte) => word | (Math.round(fraction * 255) << (8 * byte)), 0);
}

const NETWORK_LOOKS: Record<Network, [floor: string, walls: string, accent: string, lanes: number]> = {
  Road: ['#56617c', '#9aa7c2', '#35d6ff', lanes(0.5, 0.04, 'dashed', 0.45)],
  Street: ['#5c5548', '#a89c84', '#ffd24a', lanes(0, 0.1, 'dashed', 0)],
  OneWayRoad: ['#38544e', '#7fa598', '#4dffb8', lanes(0, 0, 'dashed', 0.9)],
  Rail: ['#4a3c3c', '#9c8078', '#ff7a45', lanes(0.4, 0.14, 'solid', 0)],
  Highway: ['#30343d', '#b4b9c4', '#ffffff', lanes(0.34, 0.07, 'dashed', 0)],
  GroundHighway: ['#3d4239', '#9ba58c', '#d8f06a', lanes(0.34, 0.07, 'dashed', 0.3)],
  Avenue: ['#4d445e', '#a195b8', '#b89bff', lanes(0.06, 0.06, 'solid', 0)],
  LightRail: ['#5c4450', '#b893a2', '#ff8fb8', lanes(0.28, 0.08, 'solid', 0)],
  MonoRail: ['#5e6876', '#ccd4e0', '#7aa8ff', lanes(0, 0.5, 'solid', 0)],
  Subway: ['#26303f', '#566a85', '#5a7dff', lanes(0.45, 0.1, 'solid', 0.3)],
  Pipe: ['#2f5560', '#5f9aa8', '#8ff5ee', lanes(0.7, 0.2, 'solid', 0.2)],
  Powerline: ['#35322a', '#7a7350', '#fff23d', lanes(0.65, 0.03, 'solid', 0.6)],
  DirtRoad: ['#6b5138', '#94744f', '#e0b27a', lanes(0.45, 0.02, 'dashed', 0)],
};

/** The colours that a route has until it is given its own. */
export function networkColours(network: Network): RouteColours {
  const [floor, walls] = NETWORK_LOOKS[network];
  return { floor, walls, supports: '#566078' };
}

const looks = new WeakMap<Route, Look>();

export function lookOf(route: Route): Look {
  let look = looks.get(route);
  if (!look) {
    const [, , accent, markings] = NETWORK_LOOKS[route.network];
    const { floor, walls, supports } = route.colours ?? networkColours(route.network);
    look = {
      floor: rgba(floor),
      walls: rgba(walls),
      supports: rgba(supports),
      accent: rgba(accent),
      lanes: markings,
    };
    looks.set(route, look);
  }
  return look;
}
