// Where files that were dropped or picked wait their turn.
import { counted } from '../../formats/io/text.ts';
import { extensionsWith } from '../../formats/registry.ts';
import type { App } from '../app.ts';
import { passGate, waitInSight } from '../widgets/gate.ts';
import { report } from '../widgets/notices.ts';
import { PICTURE_EXTENSIONS, RULE_EXTENSIONS } from './attachment-types.ts';
import type { Delivery } from './disk.ts';
import type { Opener } from './open.ts';

export const OPENABLE = [
  ...extensionsWith('reader'),
  '.glb',
  '.xml',
  ...PICTURE_EXTENSIONS,
  ...RULE_EXTENSIONS,
];

/** Takes deliveries one after another, in the order in which they were made. */
export class Inbox {
  private last: Promise<void> = Promise.resolve();

  constructor(
    private readonly app: App,
    private readonly opener: Opener,
  ) {}

  receive(coming: Delivery | Promise<Delivery>): Promise<void> {
    this.last = this.unpackAfter(this.last, coming).catch(report);
    return this.last;
  }

  private async unpackAfter(earlier: Promise<void>, coming: Delivery | Promise<Delivery>): Promise<void> {
    const delivery = await coming;
    const { files } = delivery;
    if (files.length === 0) await earlier;
    else {
      const what = files.length > 1 ? counted(files.length, 'file') : files[0].name;
      await waitInSight(`${what} will open after the files that came before.`, earlier);
      await passGate(what);
    }
    const { whileOpen } = this.app;
    const { Unpacking } = await import('./unpacking.ts');
    await new Unpacking(this.app, this.opener, delivery).run(whileOpen);
  }
}
