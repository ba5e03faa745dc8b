import { InputError } from '../../layout/input-error.ts';
import type { Bytes } from '../format.ts';

export function decodeText(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new InputError('this is not UTF-8 text; if it is text, save it again as UTF-8');
  }
}

export function encodeText(text: string): Bytes {
  return new TextEncoder().encode(text);
}

/** Users' text as part of one line, with nothing in it that a terminal would obey. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ');
}

/** The lines of users' text that have anything on them. */
export const linesIn = (text = ''): string[] => text.split(/[\n\r]/).filter((line) => line.trim());

const LONGEST_QUOTE = 40;

/** Text from a file, short enough to stand in a message. */
export function quote(text: string): string {
  return `"${oneLine(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text)}"`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}

export const capitalised = (text: string): string => text[0].toUpperCase() + text.slice(1);

const LONGEST_LIST = 12;

export function listed(items: readonly string[]): string {
  const more = items.length - LONGEST_LIST;
  return items.slice(0, LONGEST_LIST).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

/** The line, from 1, that holds the character at `index`. */
export function lineAt(text: string, index: number, ending = '\n'): number {
  let line = 1;
  for (let at = text.indexOf(ending); at >= 0 && at < index; at = text.indexOf(ending, at + 1)) line++;
  return line;
}

/** The choice of that name, in any letter case. */
export function choiceNamed<T extends string>(choices: readonly T[], name: string): T | undefined {
  return choices.find((choice) => choice.toLowerCase() === name.toLowerCase());
}

const DECIMAL = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;

/** A number written with a decimal point or comma, and NaN for anything else. Nordic spreadsheets write a true minus. */
export function toNumber(text: string): number {
  const plain = text.replaceAll('−', '-');
  return DECIMAL.test(plain) ? Number(plain.replace(',', '.')) : Number.NaN;
}
