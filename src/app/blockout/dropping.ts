// Drop to Blockout and Lift Over Blockout, and what they say that they did.
import { buriedBetween, dropToBlockout, liftOverBlockout } from '../../edits/blockout/drop.ts';
import { counted } from '../../formats/io/text.ts';
import type { App } from '../app.ts';
import { notify } from '../widgets/notices.ts';

/** Its button acts on the selection, so it goes when that or the layout changes. */
function offerToLift({ session, commands }: App, message: string): void {
  const dismiss = notify(message, {
    action: { label: 'Lift Over', run: () => commands.run('blockout.lift') },
  });
  const stops = [session.changed, session.selectionChanged].map((signal) =>
    signal.on(() => {
      dismiss();
      for (const stop of stops) stop();
    }),
  );
}

export function dropSelection(app: App, clearance: number): void {
  const { session } = app;
  const { nodes } = session.selection;
  const { layout, missed } = dropToBlockout(session.track, session.selectedNodes, clearance);
  session.edit('Drop to Blockout', () => layout);
  const dropped = `Put ${counted(nodes.length - missed.length, 'node')} ${clearance} above the blockout.`;
  if (missed.length === 0) notify(dropped);
  else {
    const left = `${counted(missed.length, 'node')} had nothing underneath, and stayed.`;
    notify(missed.length < nodes.length ? `${dropped} ${left}` : left, { kind: 'warning' });
  }
  const { length } = buriedBetween(session.track, new Set(nodes));
  if (length > 0) offerToLift(app, `The blockout cuts ${counted(length, 'span')} between them.`);
}

export function liftSelection({ session }: App, clearance: number): void {
  const { layout, nodes, buried } = liftOverBlockout(session.track, session.selectedNodes, clearance);
  const select = { nodes: [...session.selection.nodes, ...nodes] };
  session.edit('Lift Over Blockout', () => ({ layout, select }));
  const added = `Added ${counted(nodes.length, 'node')}.`;
  if (buried.length > 0) {
    const left = `The blockout still cuts ${counted(buried.length, 'span')}, too steeply or too near a node.`;
    notify(`${added} ${left}`, { kind: 'warning' });
  } else notify(nodes.length > 0 ? added : 'No hill cuts the track between the selected nodes.');
}
