import { encodeText } from '../../formats/io/text.ts';
import { layoutIdOf } from '../../formats/layout-id.ts';
import { Original } from '../../formats/project/abridged.ts';
import { projectText } from '../../formats/project/write-project.ts';
import { InputError } from '../../layout/input-error.ts';
import type { Layout } from '../../layout/layout.ts';
import { nodeCountOf } from '../../layout/lookup.ts';
import { meshHash } from '../../layout/triangles.ts';
import {
  type Draft,
  findDraft,
  type Links,
  latestOf,
  loadVersion,
  markUsed,
  newKey,
  storeSnapshot,
} from './drafts.ts';
import { recallFileId } from './file-ids.ts';
import { withMesh, withoutMesh } from './mesh-apart.ts';
import type { Version } from './versions.ts';

/** A layout with fewer nodes is written whole at every edit. */
const LARGE = 400;

interface Work {
  readonly layout: Layout;
  readonly unsaved: boolean;
  readonly links: Links;
}

interface Stored {
  readonly version: Version;
  readonly text: string;
  readonly picture: string | null;
  /** Of its blockout's mesh. */
  readonly hash?: string;
}

interface Latest extends Stored {
  /** Whether the next version may take its place. */
  passing: boolean;
  /** Whether this tab made it. */
  readonly own: boolean;
  readonly partial: boolean;
  /** What its text abridges. */
  readonly original?: Original;
}

/** A layout that came out of storage, and where it was. */
export interface Restored {
  readonly layout: Layout;
  readonly layoutId: string;
  readonly draft: Draft;
  readonly stored: Stored;
  readonly warnings: readonly string[];
  /** Whether the stored text holds more than the layout does, as when a later release wrote it. */
  readonly partial: boolean;
}

const withPicture = (layout: Layout, data: string | null): Layout =>
  layout.reference ? { ...layout, reference: { ...layout.reference, data } } : layout;

/** A save gives the file an id, which does not make it another version when it is opened again. */
const withoutId = (text: string) => text.replace(/\n {2}"id": .*/, '');

/** A draft from an earlier release has no id, and takes its file's or else its content's. */
async function idOf({ links: { layoutId, file, fingerprint } }: Draft, layout: Layout): Promise<string> {
  return (
    layoutId || layout.id || (file && fingerprint && (await recallFileId(fingerprint))) || layoutIdOf(layout)
  );
}

export async function restore(draft: Draft, version = latestOf(draft)): Promise<Restored> {
  const [{ text: own, picture = null, mesh, original }, { readProject }, { unabridged }] = await Promise.all([
    loadVersion(version),
    import('../../formats/project/read-project.ts'),
    import('../../formats/project/unabridged.ts'),
  ]);
  if (own === undefined || (version.originalKey && !original))
    throw new InputError(`that version of ${draft.name} is no longer in this browser`);
  const text = original ? unabridged(own, original) : own;
  const { layout, warnings } = readProject(encodeText(text));
  return {
    layout: withMesh(withPicture(layout, picture), mesh),
    layoutId: await idOf(draft, layout),
    draft,
    stored: { version, text, picture, hash: mesh && meshHash(mesh) },
    warnings,
    partial: warnings.length > 0 && projectText(layout) !== text,
  };
}

/** Keeps one layout's latest state in storage. One write runs at a time, and the newest state follows it. */
export class Autosave {
  /** Why the last write failed, until one succeeds. */
  failure: unknown = null;
  private id: string;
  private last: Latest | null;
  private waiting: Work | null = null;
  private writing: Promise<void> | null = null;

  constructor(
    private readonly written: () => void,
    from?: Restored,
  ) {
    this.id = from?.draft.id ?? newKey();
    this.last = from ? { ...from.stored, passing: false, own: false, partial: from.partial } : null;
  }

  /** The draft and version that storage holds, if any. */
  get place(): { readonly draft: string; readonly version: string } | null {
    return this.last && { draft: this.id, version: this.last.version.key };
  }

  get busy(): boolean {
    return this.writing !== null;
  }

  /** Whether storage holds all that it has been given. */
  get current(): boolean {
    return !this.busy && this.failure === null;
  }

  save(work: Work): void {
    this.waiting = work;
    this.writing ??= this.drain();
  }

  /** Makes it the draft that was used last. If that fails, storage still holds the work. */
  resume(layoutId: string): void {
    this.writing ??= markUsed(this.id, layoutId)
      .catch(() => {})
      .then(() => this.drain());
  }

  /** Whether storage has lost what it held. A version that its own author has since replaced is not lost. */
  async isLost(): Promise<boolean> {
    const { last } = this;
    if (!last || !this.current) return false;
    const draft = await findDraft(this.id).catch(() => undefined);
    if (last !== this.last || !this.current) return false;
    return !draft || (last.own && !draft.versions.some(({ key }) => key === last.version.key));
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
    const mesh = layout.blockout?.mesh;
    const hash = mesh && meshHash(mesh);
    const picture = layout.reference?.data ?? null;
    const samePicture = last?.picture === picture;
    const written = withoutMesh(withPicture(layout, null));
    const abridged = last?.original?.abridge(written);
    let text = abridged ?? projectText(written);
    // Saving and exporting change only the links, and make no new version.
    const same = samePicture && last.hash === hash && withoutId(last.text) === withoutId(text);
    const nodes = nodeCountOf(layout);
    let original = abridged ? last?.original : undefined;
    if (!abridged && !same && nodes >= LARGE) {
      original = new Original(written, text, newKey());
      text = original.abridge(written) as string;
    }
    const pictureKey = samePicture ? last.version.pictureKey : picture && newKey();
    const draft = await storeSnapshot({
      id: this.id,
      name: layout.name,
      unsaved,
      links,
      version: same ? last.version : { key: newKey(), pictureKey, time: Date.now(), nodes },
      text,
      picture,
      mesh,
      original,
      base: last && { key: last.version.key, passing: last.passing },
      apart: last?.partial ?? false,
    });
    this.id = draft.id;
    const passing = unsaved && (!same || last.passing);
    this.last = {
      version: latestOf(draft),
      text,
      picture,
      hash,
      passing,
      own: !same || last.own,
      partial: false,
      original,
    };
  }
}
