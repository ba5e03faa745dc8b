// Left to itself, V8 lets garbage pile up to several times what is in use. That is quickest while there is little.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** Bytes. A project of 100,000 nodes is never smaller. */
export const LARGE_FILE = 2e6;

let gc: (() => void) | undefined;

const SPARING = '--semi-space-growth-factor=1 --min-semi-space-size=2 --heap-growing-percent=20 --expose-gc';

/** From now on, and in every thread, the nursery stays small and the heap is collected once it has grown a little. */
export function spareMemory(): void {
  setFlagsFromString(SPARING);
  gc ??= runInNewContext('gc');
}

/** Where memory is being spared, frees what a stage of the work has left behind, before the next takes more. */
export function collect(): void {
  if (!gc) return;
  // The start of a thread lets nurseries grow again.
  setFlagsFromString(SPARING);
  gc();
}
