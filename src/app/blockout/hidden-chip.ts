// A blockout that is out of sight still shapes the verdict, so the status line says so beside it.
import { changeBlockout } from '../../edits/blockout/placing.ts';
import type { App } from '../app.ts';
import { el, setText } from '../widgets/dom.ts';

/** Any fainter, and it would be overlooked. */
const LEAST_SEEN = 0.1;

export function installHiddenChip({ session, slots, refreshed, features }: App, show: () => void): void {
  const isFaint = () => (session.layout.blockout?.opacity ?? 1) < LEAST_SEEN;
  const chip = el('button', {
    id: 'status-blockout',
    className: 'chip',
    title: 'It still hides the track from drivers, and counts in the warnings. Click to show it',
    onclick() {
      show();
      if (isFaint()) session.edit('Show Blockout', (layout) => changeBlockout(layout, { opacity: 1 }));
    },
  });
  slots.status.prepend(chip);
  const isHidden = () => session.layout.blockout !== features.blockout?.shown;
  refreshed.on(() => setText(chip, isHidden() || isFaint() ? 'Hidden blockout counts' : ''));
}
