// The picture that every material starts with. It shows a repeat's ends, its top, and whether it is mirrored.
import { clamp } from '../../../math/scalar.ts';
import type { Bytes } from '../../format.ts';
import { greyPng } from '../../io/png.ts';

/** The same in every export, so one serves a whole folder. */
export const GUIDE_TEXTURE = 'hoverline-guide.png';

const SIZE = 256;
/** Of 255. It is light, since a material's colour multiplies it. */
const [GROUND, PAINT] = [150, 255];
const HALF_STROKE = 5;

/** The x and y of each point, in pixels from the top left. */
const STROKES = {
  border: [0, 0, 256, 0, 256, 256, 0, 256, 0, 0],
  shaft: [128, 208, 128, 48],
  head: [88, 100, 128, 48, 168, 100],
  L: [40, 144, 40, 208, 76, 208],
  R: [180, 208, 180, 144, 204, 144, 214, 153, 214, 167, 204, 176, 182, 176, 198, 176, 216, 208],
};

function distanceToStroke(x: number, y: number, stroke: readonly number[]): number {
  let least = Infinity;
  for (let at = 2; at < stroke.length; at += 2) {
    const [fromX, fromY] = [x - stroke[at - 2], y - stroke[at - 1]];
    const [alongX, alongY] = [stroke[at] - stroke[at - 2], stroke[at + 1] - stroke[at - 1]];
    const share = clamp((fromX * alongX + fromY * alongY) / (alongX ** 2 + alongY ** 2), 0, 1);
    least = Math.min(least, (fromX - share * alongX) ** 2 + (fromY - share * alongY) ** 2);
  }
  return Math.sqrt(least);
}

export function guideTexture(): Promise<Bytes> {
  const strokes = Object.values(STROKES);
  return greyPng(SIZE, (x, y) => {
    const distance = Math.min(...strokes.map((stroke) => distanceToStroke(x + 0.5, y + 0.5, stroke)));
    return GROUND + (PAINT - GROUND) * clamp(HALF_STROKE + 0.5 - distance, 0, 1);
  });
}
