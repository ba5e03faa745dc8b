// Files that were dropped or picked together. Each is used, or named with the reason why not.
import type { FileWithHandle } from 'browser-fs-access';
import { decodeText } from '../../formats/io/text.ts';
import {
  aboutFile,
  extensionOf,
  extensionsWith,
  kindOf,
  notALayout,
  stemOf,
} from '../../formats/registry.ts';
import { InputError } from '../../layout/input-error.ts';
import type { App } from '../app.ts';
import { passGate } from '../widgets/gate.ts';
import { notify, report } from '../widgets/notices.ts';
import { PICTURE_EXTENSIONS, RULE_EXTENSIONS } from './attachment-types.ts';
import { addPicture, addShip, addZones, loadRules, namesOf } from './attachments.ts';
import { bytesOf, type Delivery } from './disk.ts';
import { askUseOfObj } from './importing/obj-question.ts';
import { readingInSight } from './importing/reading-in-sight.ts';
import type { Opener } from './open.ts';

/** The kinds of file, as `kindOf` gives them, that serve each purpose. */
const PURPOSES = {
  layout: extensionsWith('reader'),
  blockout: ['.glb', '.gltf'],
  zones: ['zones'],
  ship: ['ship'],
  picture: PICTURE_EXTENSIONS,
  rules: ['rules', ...RULE_EXTENSIONS],
  ghost: ['ghost'],
  replay: ['replay', 'race'],
};

type Purpose = keyof typeof PURPOSES;

interface Arrival {
  readonly file: FileWithHandle;
  readonly kind: string;
  readonly purpose: Purpose | undefined;
}

/** One that cannot be read goes by its extension, and fails with its reason when it is used. */
async function recognise(file: FileWithHandle): Promise<Arrival> {
  const kind = await kindOf(file.name, await bytesOf(file).catch(() => new Uint8Array()));
  const purpose = (Object.keys(PURPOSES) as Purpose[]).find((each) => PURPOSES[each].includes(kind));
  return { file, kind, purpose };
}

/** The layout that a file is named for, as "ring zones.xml" is for "ring.ctl". */
function namesakeOf({ name }: File, layouts: readonly File[]): File | undefined {
  const words = (text: string) => `${text.toLowerCase().replace(/[ ._-]+/g, ' ')} `;
  return layouts
    .filter((layout) => words(name).startsWith(words(stemOf(layout.name))))
    .sort((a, b) => stemOf(b.name).length - stemOf(a.name).length)[0];
}

export class Unpacking {
  /** A line for each file that was not used. */
  private readonly unused: string[];
  private arrivals: Arrival[] = [];
  /** The designer chose to stay with the open layout, and is not asked again. */
  private declined = false;

  constructor(
    private readonly app: App,
    private readonly opener: Opener,
    private readonly delivery: Delivery,
  ) {
    this.unused = (delivery.folders ?? []).map((name) => `${name}: this is a folder; drop the files in it`);
  }

  /** A layout is opened first, so that whatever came with it applies to it. With none, it applies while `whileOpen` lasts. */
  async run(whileOpen: AbortSignal): Promise<void> {
    let open = whileOpen;
    for (const file of this.delivery.files) this.arrivals.push(await recognise(file));
    await this.sortObjs();
    for (const arrival of this.take(undefined)) await this.refuseUnknown(arrival);
    const layouts = this.take('layout');
    if (layouts.length > 0) {
      const opened = await this.useFirst(layouts, 'layout', (arrival) => this.openLayout(arrival));
      open = this.app.whileOpen;
      this.withholdOrphans(
        layouts.map(({ file }) => file),
        opened,
      );
    }
    await this.attach(open);
    await this.playRecordings();
    this.tell();
  }

  private take(purpose: Purpose | undefined): Arrival[] {
    const taken = this.arrivals.filter((arrival) => arrival.purpose === purpose);
    this.arrivals = this.arrivals.filter((arrival) => arrival.purpose !== purpose);
    return taken;
  }

  /** Whether `use` went well. A fault of ours is reported as well as noted. */
  private async attempt(name: string, use: () => unknown): Promise<boolean> {
    try {
      await use();
      return true;
    } catch (error) {
      if (!(error instanceof InputError)) report(error);
      this.unused.push(error instanceof InputError ? error.message : `${name}: something went wrong`);
      return false;
    }
  }

  /** Of files that would replace each other, the first that works. */
  private async useFirst(
    arrivals: readonly Arrival[],
    noun: string,
    use: (arrival: Arrival) => unknown,
  ): Promise<File | undefined> {
    let used: File | undefined;
    for (const arrival of arrivals) {
      const { name } = arrival.file;
      if (used) this.unused.push(`${name}: one ${noun} opens at a time, and ${used.name} came first`);
      else if (await this.attempt(name, () => use(arrival))) used = arrival.file;
    }
    return used;
  }

  /** Terrain that comes with a layout is its blockout. Of any other OBJ, the designer says what it is. */
  private async sortObjs(): Promise<void> {
    const objs = this.arrivals.filter(({ kind }) => kind === '.obj');
    this.arrivals = this.arrivals.filter((arrival) => !objs.includes(arrival));
    for (const arrival of objs) {
      await this.attempt(arrival.file.name, async () => {
        const use = await this.useOf(arrival.file);
        if (use) this.arrivals.push({ ...arrival, purpose: use === 'track' ? 'layout' : 'blockout' });
      });
    }
    // Its materials are of no use, but it is natural to drop them with it.
    if (objs.length > 0) this.arrivals = this.arrivals.filter(({ kind }) => kind !== '.mtl');
  }

  private useOf(file: File): Promise<'track' | 'blockout' | null> {
    return aboutFile(file.name, async () => {
      const { guessObjUse } = await import('../../formats/models/obj-use.ts');
      const guess = await readingInSight(file.name, file.size, async () => guessObjUse(await bytesOf(file)));
      const layout = this.arrivals.find(({ purpose }) => purpose === 'layout');
      if (layout && guess.use === 'blockout') return guess.use;
      await passGate(file.name);
      return askUseOfObj(file.name, guess, layout?.file.name ?? this.app.session.layout.name);
    });
  }

  private refuseUnknown({ file, kind }: Arrival): Promise<boolean> {
    return this.attempt(file.name, () =>
      aboutFile(file.name, async () => {
        const bytes = await bytesOf(file);
        if (kind !== '.xml') throw notALayout(kind);
        // Text in another encoding hides its marks, and has a complaint of its own.
        decodeText(bytes);
        throw new InputError('this is neither zone nor ship XML');
      }),
    );
  }

  private async openLayout({ file, kind }: Arrival): Promise<void> {
    const { name, lastModified } = file;
    // Saving in place writes the format that the extension gives, which must not replace another.
    const handle = (kind === extensionOf(name) && file.handle) || null;
    const bytes = await aboutFile(name, () => bytesOf(file));
    this.declined ||= !(await this.opener.openLayout({ name, handle, modified: lastModified }, bytes));
    if (this.declined) throw new InputError(`${name}: opening was cancelled`);
  }

  /** What came with a layout that did not open must not land on another. */
  private withholdOrphans(layouts: readonly File[], opened: File | undefined): void {
    const candidates = opened ? [opened, ...layouts] : layouts;
    this.arrivals = this.arrivals.filter(({ file }) => {
      const owner = namesakeOf(file, candidates) ?? candidates[0];
      if (owner === opened) return true;
      this.unused.push(
        `${file.name}: it came with ${owner.name}, which did not open; drop it alone to use it with this layout`,
      );
      return false;
    });
  }

  private async attach(open: AbortSignal): Promise<void> {
    const { app } = this;
    for (const { file } of this.take('zones')) await this.attempt(file.name, () => addZones(app, file, open));
    await this.useFirst(this.take('ship'), 'ship', ({ file }) => addShip(app, file, open));
    await this.useFirst(this.take('picture'), 'picture', ({ file }) => addPicture(app, file, open));
    await this.useFirst(this.take('blockout'), 'blockout', ({ file }) =>
      app.features.blockout?.add(file, open),
    );
    const rules = this.take('rules').map(({ file }) => file);
    await this.attempt(namesOf(rules), () => loadRules(app, rules, open));
  }

  private async playRecordings(): Promise<void> {
    const open = ({ file }: Arrival) => this.app.features.play?.openRecording(file);
    // A replay may open the layout that the ghosts are of.
    await this.useFirst(this.take('replay'), 'replay', open);
    for (const ghost of this.take('ghost')) await this.attempt(ghost.file.name, () => open(ghost));
  }

  private tell(): void {
    const { unused } = this;
    if (unused.length === 1) notify(unused[0], { kind: 'error' });
    else if (unused.length > 1)
      notify('Some files were not used', { kind: 'error', details: unused, sticky: true });
  }
}
