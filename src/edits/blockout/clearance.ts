/** Units from the blockout up to a node. With less, a span between two nodes cuts the swell of the ground. */
export const USUAL_CLEARANCE = 5;

export const CLEARANCES = [0, 1000] as const;
