/** In title order: a section's title names the earlier network first. */
export const NETWORKS = [
  'Road',
  'Rail',
  'Highway',
  'Street',
  'Pipe',
  'Powerline',
  'Avenue',
  'Subway',
  'LightRail',
  'MonoRail',
  'OneWayRoad',
  'DirtRoad',
  'GroundHighway',
] as const;

export type Network = (typeof NETWORKS)[number];

/** Where an override is allowed, the higher rank replaces the lower. */
export const RANKS: Readonly<Record<Network, number>> = {
  Road: 3,
  Rail: 5,
  Highway: 6,
  Street: 2,
  Pipe: 1,
  Powerline: 0,
  Avenue: 4,
  Subway: 1,
  LightRail: 7,
  MonoRail: 7,
  OneWayRoad: 3,
  DirtRoad: 0,
  GroundHighway: 5,
};

/** Networks that are two tiles wide, and so mark the edge that their halves share. */
export const WIDE_NETWORKS: readonly Network[] = ['Highway', 'Avenue', 'GroundHighway'];

export const ELEVATED_NETWORKS: readonly Network[] = ['Highway', 'LightRail', 'MonoRail'];

/** The network of that name, in any letter case. */
export function networkNamed(name: string): Network | undefined {
  return NETWORKS.find((network) => network.toLowerCase() === name.toLowerCase());
}

export function comesFirstInTitle(a: Network, b: Network): boolean {
  return NETWORKS.indexOf(a) <= NETWORKS.indexOf(b);
}
