// Nothing opens under a dialog, a picker or a write: each was begun for the layout that is open now.
import { notify } from './notices.ts';

/** A shorter wait is over before it could be read about. */
const UNTOLD_WAIT_MS = 200;

const holds = new Set<Promise<void>>();

/** Keeps the gate shut until `work` has ended, and returns it. */
export function holdGate<T>(work: Promise<T>): Promise<T> {
  const hold = Promise.allSettled([work]).then(async () => {
    // A task later, so that whoever awaits the work can act on it first, or hold the gate again.
    await new Promise((resolve) => setTimeout(resolve));
    holds.delete(hold);
  });
  holds.add(hold);
  return work;
}

async function allReleased(): Promise<void> {
  while (holds.size > 0) await Promise.all(holds);
}

/** Shows `message` for as long as `wait` lasts. */
export async function waitInSight(message: string, wait: Promise<unknown>): Promise<void> {
  let dismiss = () => {};
  const telling = setTimeout(() => {
    dismiss = notify(message, { sticky: true });
  }, UNTOLD_WAIT_MS);
  await wait;
  clearTimeout(telling);
  dismiss();
}

/**
 * Resolves when nothing holds the gate, and says meanwhile that `what` is waiting. `prepare` runs last, and again if
 * the gate was shut while it ran.
 */
export async function passGate(what: string, prepare?: () => Promise<unknown>): Promise<void> {
  do {
    if (holds.size > 0)
      await waitInSight(`${what} will open once this dialog or save is finished.`, allReleased());
    await prepare?.();
  } while (holds.size > 0);
}
