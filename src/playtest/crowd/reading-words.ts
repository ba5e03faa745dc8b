// How a reading is put, wherever it is shown.
import type { CrowdReport } from './reports.ts';

type Reading = Pick<CrowdReport, 'difficulty' | 'uncertainty'>;

export const HARDEST = 10;

export const ONLY_A_MODEL = "The players are a model, held to no people's laps.";

/** The 95% interval, within the scale. */
export function intervalOf({ difficulty, uncertainty }: Reading): [least: number, most: number] {
  return [Math.max(0, difficulty - uncertainty), Math.min(HARDEST, difficulty + uncertainty)];
}

/** The uncertainty is rounded up, so that a reading never seems surer than it is. */
export function readingText({ difficulty, uncertainty }: Reading): string {
  return `${difficulty.toFixed(1)} ± ${(Math.ceil(10 * uncertainty) / 10).toFixed(1)}`;
}
