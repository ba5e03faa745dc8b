// State is kept in plain fields, which the tick reads fastest. Snapshots list them without naming each, so
// that a new field cannot be forgotten.
import { Vec3 } from 'cannon-es';

/** Every field of the objects, in order. They must be numbers, booleans or vectors. */
export function listFields(objects: readonly object[]): number[] {
  const values: number[] = [];
  for (const object of objects) {
    for (const value of Object.values(object)) {
      if (value instanceof Vec3) values.push(value.x, value.y, value.z);
      else values.push(Number(value));
    }
  }
  return values;
}

/** The inverse of `listFields`. */
export function fillFields(objects: readonly object[], values: readonly number[]): void {
  let at = 0;
  for (const object of objects as Record<string, unknown>[]) {
    for (const [key, old] of Object.entries(object)) {
      if (old instanceof Vec3) old.set(values[at++], values[at++], values[at++]);
      else object[key] = typeof old === 'boolean' ? values[at++] !== 0 : values[at++];
    }
  }
}
