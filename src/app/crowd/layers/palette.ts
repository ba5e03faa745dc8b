// How the crowd looks on the track. Heat has the warm colours, so the skills keep to the cool ones.
import { type Colour, mixColours, rgba } from '../../../gpu/colour.ts';
import type { Skill } from '../../../sim/drivers/players/skills.ts';

export const SKILL_COLOURS: Readonly<Record<Skill, string>> = {
  novice: '#7df08c',
  regular: '#3fb8ff',
  expert: '#e0a3ff',
};
export const OWN_COLOUR = '#ffffff';

/** It rises steadily in lightness, so it reads without colour vision too. */
export const HEAT_RAMP = ['#8433a8', '#d9337a', '#fb5a36', '#ffab2e', '#fff3a8'];
const HEAT_COLOURS = HEAT_RAMP.map((hex) => rgba(hex));

/** `level` runs from 0 to 1. */
export function heatColour(level: number): Colour {
  const at = level * (HEAT_COLOURS.length - 1);
  const stop = Math.min(Math.floor(at), HEAT_COLOURS.length - 2);
  return mixColours(HEAT_COLOURS[stop], HEAT_COLOURS[stop + 1], at - stop);
}
