import { describeFigure } from '../../layout/limits.ts';

export const describeCount = (count: number): string => count.toLocaleString('en-US');

export function describeTime(milliseconds: number): string {
  return milliseconds > 0 && milliseconds < 0.1
    ? `${describeFigure(1000 * milliseconds)} µs`
    : `${describeFigure(milliseconds)} ms`;
}
