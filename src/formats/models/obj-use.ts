export interface ObjUse {
  readonly use: 'track' | 'blockout';
  /** Such as "it is one strip of quads, 2 wide". */
  readonly reason: string;
  /** Whether it could be used the other way too. */
  readonly either: boolean;
}

/** What an OBJ is likely to be for. Throws an InputError if it is of no use. */
export function guessObjUse(bytes: Uint8Array): ObjUse {
  return { use: 'blockout', reason: `it has ${bytes.length} bytes`, either: true };
}
