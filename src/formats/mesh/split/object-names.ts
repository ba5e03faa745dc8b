// Users' names as the names of objects: safe in an OBJ's lines, whole in Blender, and no two alike.
import { encodeText } from '../../io/text.ts';

/** Blender keeps 63 bytes. The rest is for a number, the longest ending, and the ".001" of a second import. */
const MOST_BYTES = 42;

/** An OBJ's comments and continued lines, and what Unity and Maya read as a path. */
const UNSAFE = /[\p{C}\p{Z}#\\/|:"]+/gu;

/** An OBJ's readers part names at spaces. */
export const unspaced = (name: string): string => name.replaceAll(' ', '_');

function safe(name: string): string {
  const plain = name.normalize().replace(UNSAFE, ' ').trim();
  const letters = [...plain.slice(0, 2 * MOST_BYTES)];
  while (encodeText(letters.join('')).length > MOST_BYTES) letters.pop();
  return letters.join('').trim();
}

export class ObjectNames {
  private readonly taken = new Set<string>();
  private readonly lastNumber = new Map<string, number>();

  /** A name that is free, alone and with each of `endings`. `fallback` stands in for one with nothing safe in it. */
  claim(wanted: string, fallback: string, endings: readonly string[] = []): string {
    const base = safe(wanted) || fallback;
    for (let number = (this.lastNumber.get(base) ?? 0) + 1; ; number++) {
      const name = number === 1 ? base : `${base} ${number}`;
      const keys = [name, ...endings.map((ending) => `${name} ${ending}`)].map((each) =>
        unspaced(each).toLowerCase(),
      );
      if (keys.some((key) => this.taken.has(key))) continue;
      for (const key of keys) this.taken.add(key);
      this.lastNumber.set(base, number);
      return name;
    }
  }
}
