// The sky, the hills and the ground. They are drawn after what is solid, so that a GPU skips their hidden pixels.
import groundSource from '../../../shaders/ground.wgsl';
import skySource from '../../../shaders/sky.wgsl';
import { constantsOf } from '../records.ts';
import { type Painter, QUAD } from './painter.ts';
import { type Mode, Style } from './style.ts';

const DOME_COLUMNS = 48;
const DOME_ROWS = 16;
const STAR_COUNT = 500;
const HILL_COLUMNS = 192;
const HILL_RANGES = 2;
const GROUND_WEDGES = 48;

const sizes = constantsOf({ DOME_COLUMNS, DOME_ROWS, HILL_COLUMNS, GROUND_WEDGES });

function backdrop(source: string, vertex: string, fragment: string, mode: Mode = 'background'): Style {
  return new Style({ source: sizes + source, vertex, fragment, mode, groups: [] });
}

const DOME = backdrop(skySource, 'dome', 'sky');
const HILLS = backdrop(skySource, 'hills', 'sky');
const STARS = backdrop(skySource, 'starCorner', 'star', 'translucent');
const GROUND = backdrop(groundSource, 'perspective', 'ground');
const FLAT_GROUND = backdrop(groundSource, 'orthographic', 'ground');

export function drawBackdrop(painter: Painter, orthographic: boolean): void {
  if (orthographic) {
    painter.draw(FLAT_GROUND, null, QUAD);
    return;
  }
  painter.draw(DOME, null, QUAD * DOME_COLUMNS * DOME_ROWS);
  painter.draw(STARS, null, QUAD * STAR_COUNT);
  painter.draw(HILLS, null, QUAD * HILL_COLUMNS * HILL_RANGES);
  painter.draw(GROUND, null, 3 * GROUND_WEDGES);
}
