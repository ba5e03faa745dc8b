import type { Session } from '../../editor/session.ts';
import { notify } from '../widgets/notices.ts';

/** Tells of the joins that an edit broke, until it is undone or another layout is opened. */
export function tellOfBrokenJoins(session: Session): void {
  let dismiss = () => {};
  session.changed.on(({ cause }) => (cause === 'undo' || cause === 'replace') && dismiss());
  session.broke.on((joins) => {
    const kind = joins.every(({ meant }) => meant) ? 'info' : 'warning';
    const lines = joins.map(({ message }) => `${message}.`);
    dismiss =
      lines.length === 1
        ? notify(lines[0], { kind })
        : notify(`That broke ${lines.length} joins.`, { kind, details: lines });
  });
}
