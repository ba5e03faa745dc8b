import { notify } from '../../widgets/notices.ts';

/** Bytes. A smaller file is read before a notice of it could be. */
const LARGE = 250_000;
/** A tab that is out of sight draws no frames. */
const LONGEST_WAIT_MS = 100;

/** The page stands still while a large file is read, so it first says why. */
export async function readingInSight<T>(name: string, size: number, read: () => Promise<T>): Promise<T> {
  if (size < LARGE) return read();
  const dismiss = notify(`Reading ${name}…`, { sticky: true });
  await new Promise((drawn) => {
    requestAnimationFrame(() => setTimeout(drawn));
    setTimeout(drawn, LONGEST_WAIT_MS);
  });
  return read().finally(dismiss);
}
