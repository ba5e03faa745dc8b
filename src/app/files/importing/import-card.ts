// The choices in how a file is read. They stand beside the view, so that the track itself is their preview.

import type { Bytes, ReadOptions, ReadResult } from '../../../formats/format.ts';
import { readLayout } from '../../../formats/registry.ts';
import { allZonesOf } from '../../../layout/jump-zone.ts';
import type { Layout } from '../../../layout/layout.ts';
import type { App } from '../../app.ts';
import { el } from '../../widgets/dom.ts';
import { iconButton } from '../../widgets/icons.ts';
import { report } from '../../widgets/notices.ts';
import { announce } from '../attachments.ts';
import type { Workspace } from '../workspace.ts';
import type { Fields, Reading, Reread } from './field-kit.ts';
import { ctlFields, designFields } from './fields.ts';
import { frameBeside } from './frame-beside.ts';
import { lineFields } from './line-fields.ts';
import { readingInSight } from './reading-in-sight.ts';

export interface ReadFile {
  readonly name: string;
  readonly bytes: Bytes;
  /** As `kindOf` gives it. */
  readonly kind: string;
  readonly result: ReadResult;
}

/** A track that nearly closes has an offer in place of its warning. */
export const warningsOf = ({ warnings, nearlyCloses }: ReadResult) =>
  warnings.filter((line) => line !== nearlyCloses?.warning);

function fieldsFor({ source }: ReadResult, reread: Reread): Fields {
  if (!source) return ctlFields(reread);
  return source.line ? lineFields(source.line, reread) : designFields(source, reread);
}

/** Whether the track lies elsewhere, or has another size. */
const hasMoved = ({ source: before }: ReadResult, { source: now }: ReadResult) =>
  now?.scale !== before?.scale ||
  now?.line?.path !== before?.line?.path ||
  now?.line?.up !== before?.line?.up;

/**
 * Another reading replaces the track and nothing else. So the card shows only while the track is as it was read: an
 * edit of it puts the card away, and undoing that brings it back.
 */
export class ImportCard {
  private readonly readings = new WeakMap<Layout['routes'], Reading>();
  /** The layouts that are a reading and no more, which the file therefore holds. */
  private readonly unedited = new WeakSet<Layout>();
  private readonly fingerprint: string | undefined;
  private readonly fields: Fields;
  private readonly warnings = el('ul', 'import-warnings');
  private readonly card: HTMLElement;
  private shown: Reading | undefined;
  private rereading = Promise.resolve();

  constructor(
    private readonly app: App,
    private readonly workspace: Workspace,
    private readonly file: ReadFile,
    /** Takes away the notice of a reading's warnings, which another reading outdates. */
    private withdrawWarnings: () => void,
  ) {
    const { name, result } = file;
    const reread = (change: ReadOptions) => {
      this.rereading = this.rereading.then(() => this.reread(change).catch(report)).then(() => this.show());
    };
    this.fields = fieldsFor(result, reread);
    this.fingerprint = workspace.links.fingerprint;
    this.readings.set(workspace.layout.routes, { options: { byContent: true }, result });
    this.unedited.add(workspace.layout);
    const stopFollowing = app.refreshed.on(() => this.follow());
    const close = () => {
      stopFollowing();
      this.card.remove();
    };
    app.whileOpen.addEventListener('abort', close);
    this.card = el(
      'section',
      { className: 'card import-options', role: 'dialog', ariaLabel: `Import ${name}` },
      el('header', {}, el('h2', {}, name), iconButton('close', 'Close', close)),
      el('div', 'import-body', ...this.fields.elements),
      this.warnings,
      el('footer', {}, el('button', { className: 'button primary', onclick: close }, 'Done')),
    );
  }

  /** The one whose track the layout has, if it has not been edited. */
  private get reading(): Reading | undefined {
    const { routes, start } = this.workspace.layout;
    const reading = this.readings.get(routes);
    return reading?.result.layout.start === start ? reading : undefined;
  }

  open(): void {
    this.follow();
    frameBeside(this.app, this.card, 'jumpTo');
  }

  /** Brings the card into step with the layout, as it does by itself after every change. */
  private follow(): void {
    const { reading, workspace } = this;
    if (!reading) this.card.remove();
    else if (!this.card.isConnected) this.app.viewport.overlay.append(this.card);
    if (reading !== this.shown) this.show();
    const fileHoldsIt =
      this.unedited.has(workspace.layout) && workspace.links.fingerprint === this.fingerprint;
    if (workspace.unsaved && fileHoldsIt) workspace.markSaved(workspace.layout, {});
  }

  private show(): void {
    const { reading } = this;
    if (this.shown && reading !== this.shown) this.withdrawWarnings();
    this.shown = reading;
    if (!reading) return;
    this.fields.show(reading);
    this.warnings.replaceChildren(...warningsOf(reading.result).map((line) => el('li', {}, line)));
  }

  private async reread(change: ReadOptions): Promise<void> {
    const { app, workspace, file, reading: before } = this;
    if (!before) return;
    const options = { ...before.options, ...change };
    const { name, bytes } = file;
    const result = await readingInSight(name, bytes.length, () => readLayout(name, bytes, options));
    if (this.reading !== before) return;
    const { routes, start, ctlSource } = result.layout;
    const wasUnedited = this.unedited.has(workspace.layout);
    app.session.substitute('Change import options', { ...workspace.layout, routes, start, ctlSource });
    this.readings.set(workspace.layout.routes, { options, result });
    if (wasUnedited) this.unedited.add(workspace.layout);
    this.follow();
    this.tell(before.result, result);
  }

  private tell(before: ReadResult, now: ReadResult): void {
    const { app, file } = this;
    const { layout } = app.session;
    const { reference, blockout } = layout;
    const news = warningsOf(now).filter((line) => !before.warnings.includes(line));
    if (hasMoved(before, now)) {
      frameBeside(app, this.card, 'glideTo');
      if (allZonesOf(layout).length > 0 || reference)
        news.push('zones and the reference image keep their place and size');
      if (blockout) news.push('the blockout keeps its place and size');
    }
    if (news.length > 0) this.withdrawWarnings = announce(`Read ${file.name} again`, news, app.whileOpen);
  }
}
