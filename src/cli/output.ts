import { fstatSync, writeFileSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { oneLine } from '../formats/io/text.ts';

/** 0 is success. */
export const EXIT = { layoutFailed: 1, badInput: 2, internalError: 70 } as const;

export interface OutputOptions {
  readonly json?: boolean;
}

/** The system's own words, such as "no such file or directory". */
export const causeOf = (error: NodeJS.ErrnoException) => getSystemErrorMap().get(error.errno ?? 0)?.[1];

/** Of the links among the arguments, which may have been broken into lines or have words after them. */
const LINK_BODIES = process.argv.flatMap((each) => /hl\d+x(\d+x.{40,})/.exec(oneLine(each))?.[1] ?? []);

/** A message names a link by its beginning. */
const asLine = (message: string) =>
  LINK_BODIES.reduce((line, body) => line.replaceAll(body, '…'), oneLine(message));

export function complain(message: string): void {
  console.error(`hoverline: ${asLine(message).trim()}`);
}

export function onStdoutError(error: NodeJS.ErrnoException): void {
  // A reader such as `head` may stop listening before the output ends.
  if (error.code === 'EPIPE') return;
  complain(`standard output: ${causeOf(error) ?? error.message}`);
  process.exit(EXIT.badInput);
}

export function writeStdout(data: string | Uint8Array): void {
  try {
    // Node's stream says nothing when a disk takes only part of a write.
    if (fstatSync(process.stdout.fd).isFile()) writeFileSync(process.stdout.fd, data);
    else process.stdout.write(data);
  } catch (error) {
    onStdoutError(error as NodeJS.ErrnoException);
  }
}

/** Prints a command's result: `json` as one object with --json, otherwise `lines` for a person. */
export function print(options: OutputOptions, json: object, lines: readonly string[]): void {
  writeStdout(`${options.json ? JSON.stringify(json, null, 2) : lines.map(oneLine).join('\n')}\n`);
}

export function warn(message: string): void {
  console.error(`warning: ${asLine(message)}`);
}

/** Keeps one line of a terminal up to date, and clears it when given no text. A log file gets nothing. */
export function showProgress(text = ''): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}

/** Prose as lines for a terminal of 80 columns. */
export function wrapped(text: string, indent = ''): string[] {
  const line = new RegExp(`\\S.{0,${78 - indent.length}}(?=\\s|$)|\\S+`, 'g');
  return Array.from(oneLine(text).matchAll(line), ([words]) => indent + words);
}

/** With a blank line between them. Those that are empty are left out. */
export function inParagraphs(paragraphs: readonly (readonly string[])[]): string[] {
  return paragraphs.flatMap((lines) => (lines.length > 0 ? ['', ...lines] : [])).slice(1);
}
