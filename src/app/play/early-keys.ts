/**
 * Play takes a moment to load, and a key that is pressed meanwhile is meant for it, not for the editor. Such keys wait,
 * and are pressed again if `begin` says that play, or the card before it, began. Escape calls the start off.
 */
export async function keepKeysFor(begin: (calledOff: AbortSignal) => Promise<boolean>): Promise<void> {
  const waiting: KeyboardEvent[] = [];
  const wait = new AbortController();
  const keep = (event: KeyboardEvent) => {
    waiting.push(event);
    if (event.type === 'keyup') return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.key === 'Escape') wait.abort();
  };
  for (const type of ['keydown', 'keyup'] as const) {
    window.addEventListener(type, keep, { capture: true, signal: wait.signal });
  }
  if (!(await begin(wait.signal).finally(() => wait.abort()))) return;
  for (const event of waiting)
    (document.querySelector('dialog[open] :focus') ?? document.body).dispatchEvent(
      new KeyboardEvent(event.type, event),
    );
}
