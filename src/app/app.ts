import { Session } from '../editor/session.ts';
import { Signal } from '../editor/signal.ts';
import { Commands } from './commands/commands.ts';
import { Keyboard } from './commands/keyboard.ts';
import { MenuBar } from './commands/menu-bar.ts';
import { followPreference, readPreference } from './storage/preferences.ts';
import { Drags } from './view/drags.ts';
import { explainGpuTrouble } from './view/gpu-trouble.ts';
import { Viewport } from './view/viewport.ts';
import { byId } from './widgets/dom.ts';
import { noticeUncaughtErrors, report } from './widgets/notices.ts';
import { Windows } from './widgets/tool-windows.ts';

/** Panels cost more to lay out than the edit costs to make, and figures cannot be read any faster than this. */
const DRAG_REFRESH_MS = 100;

/** What every feature plugs into. */
export class App {
  readonly session = new Session();
  readonly commands = new Commands(readPreference('keys', {}), report);
  readonly viewport = new Viewport(this.session, this.commands);
  readonly drags = new Drags(this.session, this.viewport, () => this.refresh());
  readonly keyboard = new Keyboard(this.commands, this.drags);
  readonly windows = new Windows(this.commands);
  /** The time to bring panels up to date: once a frame at most, after any edit, selection or command. */
  readonly refreshed = new Signal();
  /** Places for a feature's own elements: the top bar's middle and right end, and the status line's right end. */
  readonly slots = { title: byId('title'), actions: byId('actions'), status: byId('status-items') };
  /** What features offer each other and the browser tests, by name. */
  readonly features: Partial<Features> = {};
  /** Whether the panels have yet to show a change. */
  refreshRequested = false;
  private lastRefresh = 0;
  private opening = new AbortController();

  constructor() {
    const menus = new MenuBar(this.commands, byId('menus'));
    this.session.changed.on(({ cause }) => {
      if (cause !== 'replace') return;
      this.opening.abort();
      this.opening = new AbortController();
    });
    this.session.changed.on(() => this.refresh());
    this.session.settled.on(() => this.refresh());
    this.session.selectionChanged.on(() => this.refresh());
    this.commands.changed.on(() => this.refresh());
    this.commands.modeChanged.on((mode) => {
      this.drags.finish();
      document.body.dataset.mode = mode;
    });
    // Two tabs that each kept their own bindings could give one key to two commands.
    followPreference('keys', {}, (bindings) => {
      this.commands.bindings = bindings;
      this.commands.changed.emit();
    });
    this.refreshed.on(() => menus.refresh());
    noticeUncaughtErrors();
    explainGpuTrouble(this.viewport.gpu);
  }

  /** Aborts when another layout takes the place of the one that is open now. Take it before work that ends late. */
  get whileOpen(): AbortSignal {
    return this.opening.signal;
  }

  get idle(): boolean {
    return !this.refreshRequested && this.viewport.idle;
  }

  /** Asks for `refreshed`, after a change that the session and the commands know nothing of. */
  refresh(): void {
    if (this.refreshRequested) return;
    this.refreshRequested = true;
    requestAnimationFrame(this.refreshWhenDue);
  }

  private readonly refreshWhenDue = (time: number): void => {
    if (this.drags.active && time - this.lastRefresh < DRAG_REFRESH_MS) {
      requestAnimationFrame(this.refreshWhenDue);
      return;
    }
    this.lastRefresh = time;
    this.refreshRequested = false;
    this.refreshed.emit();
  };
}

/** A feature adds its member with `declare module './app.ts' { interface Features { … } }`. */
// biome-ignore lint/suspicious/noEmptyInterface: a type alias cannot be augmented
export interface Features {}
