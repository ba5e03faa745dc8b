import { encodeText } from '../../formats/io/text.ts';
import { projectText } from '../../formats/project/write-project.ts';
import { InputError } from '../../layout/input-error.ts';
import type { Layout } from '../../layout/layout.ts';
import { type Draft, type Links, latestOf, loadVersion, newKey, storeSnapshot } from './drafts.ts';
import type { Version } from './versions.ts';

interface Work {
  readonly layout: Layout;
  readonly unsaved: boolean;
  readonly links: Links;
}

interface Stored {
  readonly version: Version;
  readonly text: string;
  readonly picture: string | null;
}

/** A layout that came out of storage, and where it was. */
export interface Restored {
  readonly layout: Layout;
  readonly draft: Draft;
  readonly stored: Stored;
}

const withPicture = (layout: Layout, data: string | null): Layout =>
  layout.reference ? { ...layout, reference: { ...layout.reference, data } } : layout;

export async function restore(draft: Draft, version = latestOf(draft)): Promise<Restored> {
  const [{ text, picture = null }, { readProject }] = await Promise.all([
    loadVersion(version),
    import('../../formats/project/read-project.ts'),
  ]);
  if (text === undefined) throw new InputError(`that version of ${draft.name} is no longer in this browser`);
  return {
    layout: withPicture(readProject(encodeText(text)).layout, picture),
    draft,
    stored: { version, text, picture },
  };
}

/** Keeps one layout's latest state in storage. One write runs at a time, and the newest state follows it. */
export class Autosave {
  /** Why the last write failed, until one succeeds. */
  failure: unknown = null;
  private id: string;
  private last: (Stored & { passing: boolean }) | null;
  private waiting: Work | null = null;
  private writing: Promise<void> | null = null;

  constructor(
    private readonly written: () => void,
    from?: Restored,
  ) {
    this.id = from?.draft.id ?? newKey();
    this.last = from ? { ...from.stored, passing: false } : null;
  }

  /** The draft and version that storage holds, if any. */
  get place(): { readonly draft: string; readonly version: string } | null {
    return this.last && { draft: this.id, version: this.last.version.key };
  }

  /** Whether storage holds all that it has been given. */
  get current(): boolean {
    return !this.writing && this.failure === null;
  }

  save(work: Work): void {
    this.waiting = work;
    this.writing ??= this.drain();
  }

  /** Makes the latest version a lasting one, which the next does not replace. */
  keepLatest(): void {
    if (this.last) this.last.passing = false;
  }

  /** Resolves when every write so far has ended, well or badly. */
  async flush(): Promise<void> {
    await this.writing;
  }

  private async drain(): Promise<void> {
    for (let work = this.waiting; work; work = this.waiting) {
      this.waiting = null;
      this.failure = await this.write(work).then(
        () => null,
        (error) => error ?? new Error('the write was abandoned'),
      );
    }
    this.writing = null;
    this.written();
  }

  private async write({ layout, unsaved, links }: Work): Promise<void> {
    const { last } = this;
    const text = projectText(withPicture(layout, null));
    const picture = layout.reference?.data ?? null;
    const samePicture = last?.picture === picture;
    // Saving and exporting change only the links, and make no new version.
    const same = samePicture && last.text === text;
    const pictureKey = samePicture ? last.version.pictureKey : picture && newKey();
    const nodes = layout.routes.reduce((sum, route) => sum + route.nodes.length, 0);
    const draft = await storeSnapshot({
      id: this.id,
      name: layout.name,
      unsaved,
      links,
      version: same ? last.version : { key: newKey(), pictureKey, time: Date.now(), nodes },
      text,
      picture,
      base: last && { key: last.version.key, passing: last.passing },
    });
    this.id = draft.id;
    this.last = { version: latestOf(draft), text, picture, passing: unsaved && (!same || last.passing) };
  }
}
