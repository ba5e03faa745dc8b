import type { Session } from '../../editor/session.ts';
import { closeCircuit } from '../../edits/close-circuit.ts';
import { attempt, notify } from '../widgets/notices.ts';

const LABEL = 'Close the Circuit';

/**
 * For an import that has just been opened and nearly closes. The offer stands until the track is a circuit or
 * another layout is opened, and comes back if taking it is undone.
 */
export function offerToClose(session: Session, name: string): void {
  const close = () => {
    const before = session.settledLayout;
    session.edit(LABEL, closeCircuit);
    if (session.layout === before) notify('The end no longer comes near the start, so nothing was changed.');
  };
  const show = () =>
    notify(`${name} nearly makes a circuit, but its end is not joined to its start.`, {
      sticky: true,
      action: { label: LABEL, run: () => attempt(close) },
    });
  let dismiss = show();
  const stopWatching = session.changed.on(({ cause }) => {
    if (cause === 'replace') stopWatching();
    if (cause === 'undo' && session.redoLabel === LABEL) dismiss = show();
    else if (cause === 'replace' || session.track.lap.closed) dismiss();
  });
}
