import { InputError } from '../../layout/input-error.ts';

const MEGABYTE = 1024 * 1024;

/** They can never tighten, since links that were sent must go on opening. */
export const LINK_LIMITS = {
  /** Of the fragment. Linux passes a program no longer argument than 131,071. */
  characters: 100_000,
  unpackedBytes: 4 * MEGABYTE,
  /** Over an hour. No best lap is longer than half of one. */
  ghostRows: 120_000,
} as const;

export const UNPACKED_LIMIT = `${LINK_LIMITS.unpackedBytes / MEGABYTE} MB`;

export const damagedLink = (how = 'some of its characters have been changed or lost'): InputError =>
  new InputError(`the link is damaged: ${how}`);
