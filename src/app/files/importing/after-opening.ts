// What the page says and offers once a layout's file has opened.
import type { App } from '../../app.ts';
import { announce, askForMissingPicture } from '../attachments.ts';
import { offerToClose } from '../offer-to-close.ts';
import type { Workspace } from '../workspace.ts';
import { ImportCard, type ReadFile, warningsOf } from './import-card.ts';

export function afterOpening(app: App, workspace: Workspace, file: ReadFile): void {
  const { name, result } = file;
  const warnings = warningsOf(result);
  const withdraw = warnings.length > 0 ? announce(`Opened ${name}`, warnings, app.whileOpen) : () => {};
  if (result.nearlyCloses) offerToClose(app, name);
  // A project can hold a CTL's source too, and is not read again from it.
  if (result.source || file.kind === '.ctl') new ImportCard(app, workspace, file, withdraw).open();
  askForMissingPicture(app);
}
