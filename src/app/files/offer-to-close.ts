// Closing a track that nearly makes a circuit, and the notice with which an import offers it.
import type { Session } from '../../editor/session.ts';
import { closeCircuit } from '../../edits/close-circuit.ts';
import type { App } from '../app.ts';
import { attempt, notify } from '../widgets/notices.ts';

const LABEL = 'Close the Circuit';

export function close(session: Session): void {
  const before = session.settledLayout;
  session.edit(LABEL, closeCircuit);
  if (session.layout === before)
    notify('The end does not come near the start heading the same way, so nothing was changed.');
}

/**
 * For an import that has just been opened and nearly closes. The offer stands until the track is a circuit or
 * another layout is opened, and comes back if taking it is undone.
 */
export function offerToClose({ session, whileOpen }: App, name: string): void {
  const show = () =>
    notify(`${name} nearly makes a circuit, but its end is not joined to its start.`, {
      sticky: true,
      until: whileOpen,
      action: { label: LABEL, run: () => attempt(() => close(session)) },
    });
  let dismiss = show();
  const stopWatching = session.changed.on(({ cause }) => {
    if (cause === 'undo' && session.redoLabel === LABEL) dismiss = show();
    else if (session.track.lap.closed) dismiss();
  });
  whileOpen.addEventListener('abort', stopWatching);
}
