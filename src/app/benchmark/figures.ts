export const describeCount = (count: number): string => count.toLocaleString('en-US');

/** To three significant figures. */
export function describeFigure(value: number): string {
  return value.toLocaleString('en-US', { maximumSignificantDigits: 3 });
}

export function describeTime(milliseconds: number): string {
  return milliseconds > 0 && milliseconds < 0.1
    ? `${describeFigure(1000 * milliseconds)} µs`
    : `${describeFigure(milliseconds)} ms`;
}
