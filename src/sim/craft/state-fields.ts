// State is kept in plain fields, which the tick reads fastest. These read and write them without naming each, so
// that a new field cannot be forgotten. A field must be a number, a boolean or a Vec3.
import { Vec3 } from 'cannon-es';

type Fields = Record<string, unknown>;

/** One number, or three. */
export function readField(state: object, name: string): number[] {
  const value = (state as Fields)[name];
  return value instanceof Vec3 ? value.toArray() : [Number(value)];
}

/** Takes as many numbers from `at` on as the field holds, and returns how many that is. */
export function writeField(state: object, name: string, numbers: readonly number[], at = 0): number {
  const old = (state as Fields)[name];
  if (old instanceof Vec3) {
    old.set(numbers[at], numbers[at + 1], numbers[at + 2]);
    return 3;
  }
  (state as Fields)[name] = typeof old === 'boolean' ? numbers[at] !== 0 : numbers[at];
  return 1;
}

export function copyFields<State extends object>(from: Readonly<State>, to: State): void {
  for (const name of Object.keys(from)) writeField(to, name, readField(from, name));
}
