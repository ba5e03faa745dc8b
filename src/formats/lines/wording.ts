// Numbers as they stand in what an import says.

/** To three figures, or a whole number if that has more. */
export function figure(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e12 || (size > 0 && size < 1e-6)) return value.toExponential(2);
  return value.toLocaleString(
    'en-US',
    size >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 },
  );
}
