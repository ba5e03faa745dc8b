import { oneLine } from '../formats/io/text.ts';

/** 0 is success. */
export const EXIT = { layoutFailed: 1, badInput: 2, internalError: 70 } as const;

export interface OutputOptions {
  readonly json?: boolean;
}

/** Prints a command's result: `json` as one object with --json, otherwise `lines` for a person. */
export function print(options: OutputOptions, json: object, lines: readonly string[]): void {
  console.log(options.json ? JSON.stringify(json, null, 2) : lines.map(oneLine).join('\n'));
}

export function warn(message: string): void {
  console.error(`warning: ${oneLine(message)}`);
}

/** Rows as lines, with each column as wide as its widest cell. */
export function table(rows: readonly (readonly (string | number)[])[]): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries())
      widths[column] = Math.max(widths[column] ?? 0, `${cell}`.length);
  }
  return rows.map((row) =>
    row
      .map((cell, column) => `${cell}`.padEnd(widths[column]))
      .join('  ')
      .trimEnd(),
  );
}
