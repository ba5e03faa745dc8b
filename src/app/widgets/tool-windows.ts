import { Signal } from '../../editor/signal.ts';
import { type Commands, type Context, EDITING } from '../commands/commands.ts';
import { readPreference, writePreference } from '../storage/preferences.ts';
import { byId, el } from './dom.ts';
import { iconButton } from './icons.ts';
import { report } from './notices.ts';

const DOCKS = ['left', 'right', 'bottom'] as const;
export type Dock = (typeof DOCKS)[number];

/** The style sheet has the largest, which follow the page's size. */
const SMALLEST_DOCK = { left: 220, right: 220, bottom: 110 };
/** Too narrow for two side docks and half the width for the view, so that the right one holds the windows of both. */
const NARROW = '(width < 960px)';

export interface WindowOptions {
  readonly id: string;
  readonly title: string;
  /** A shorter name for its tab. */
  readonly tab?: string;
  readonly dock: Dock;
  /** Whether it is open on a first visit. */
  readonly open?: boolean;
  /** The modes in which it shows; by default both editing modes. */
  readonly contexts?: readonly Context[];
  readonly keys?: readonly string[];
  /** Fills the window when it first shows. Import anything heavy here. */
  mount(body: HTMLElement, toolWindow: ToolWindow): unknown;
}

export class ToolWindow {
  readonly body = el('div', 'window-body');
  /** It came into view, or left it. */
  readonly visibilityChanged = new Signal<boolean>();
  /** Whether it is open, at the front of its dock and offered in this mode. */
  visible = false;
  private mounted = false;

  constructor(
    readonly options: WindowOptions,
    public dock: Dock,
    public isOpen: boolean,
    private readonly arrange: (front?: ToolWindow) => void,
  ) {
    this.body.dataset.window = options.id;
  }

  /** Also brings it to the front. */
  open(): void {
    this.isOpen = true;
    this.arrange(this);
  }

  close(): void {
    this.isOpen = false;
    this.arrange();
  }

  setVisible(visible: boolean): void {
    this.body.hidden = !visible;
    if (visible === this.visible) return;
    this.visible = visible;
    if (!this.mounted) {
      this.mounted = true;
      (async () => this.options.mount(this.body, this))().catch(report);
    }
    this.visibilityChanged.emit(visible);
  }
}

/** Tool windows, as tabs in three docks that take their room from the view and so never cover it. */
export class Windows {
  /** The most recently raised comes first. */
  private stack: ToolWindow[] = [];
  private readonly windows: ToolWindow[] = [];
  private readonly saved = readPreference<Record<string, { dock: Dock; open: boolean }>>('windows', {});
  private readonly sizes = readPreference<Partial<Record<Dock, number>>>('docks', {});
  private readonly narrow = matchMedia(NARROW);

  constructor(private readonly commands: Commands) {
    for (const dock of DOCKS) {
      byId(`dock-${dock}`).append(this.splitter(dock), el('div', { className: 'tabs', role: 'tablist' }));
      this.resize(dock, this.sizes[dock]);
    }
    commands.modeChanged.on(() => this.arrange());
    this.narrow.onchange = () => this.arrange();
  }

  /** Also adds the command `window.<id>`, in the Window menu. */
  add(options: WindowOptions): ToolWindow {
    const { dock, open } = this.saved[options.id] ?? { dock: options.dock, open: options.open ?? false };
    const added: ToolWindow = new ToolWindow(options, dock, open, (front) => {
      if (front) this.stack = [front, ...this.stack.filter((other) => other !== front)];
      this.saved[options.id] = { dock: added.dock, open: added.isOpen };
      writePreference('windows', this.saved);
      this.arrange();
    });
    this.windows.push(added);
    this.stack.push(added);
    this.commands.add({
      id: `window.${options.id}`,
      title: options.title,
      group: 'Windows',
      menu: 'Window',
      keys: options.keys,
      contexts: options.contexts,
      checked: () => added.visible,
      run: () => (added.visible ? added.close() : added.open()),
    });
    // Not at once: a window may use commands that are added after it.
    queueMicrotask(() => this.arrange());
    return added;
  }

  private arrange(): void {
    const offered = ({ isOpen, options }: ToolWindow) =>
      isOpen && (options.contexts ?? EDITING).includes(this.commands.mode);
    const { matches: narrow } = this.narrow;
    const dockOf = ({ dock }: ToolWindow) => (narrow && dock === 'left' ? 'right' : dock);
    for (const dock of DOCKS) {
      const element = byId(`dock-${dock}`);
      const docked = this.windows.filter((each) => dockOf(each) === dock);
      const front = this.stack.find((each) => dockOf(each) === dock && offered(each));
      element.hidden = !front;
      const tabs = docked.filter(offered).map((each) => tab(each, each === front));
      element
        .querySelector('.tabs')
        ?.replaceChildren(el('div', 'tab-list', ...tabs), ...(front ? controls(front, narrow) : []));
      for (const each of docked) {
        if (each.body.parentElement !== element) element.append(each.body);
        each.setVisible(each === front);
      }
    }
    this.commands.changed.emit();
  }

  private resize(dock: Dock, wanted: number | undefined): void {
    if (wanted === undefined) return;
    this.sizes[dock] = Math.max(wanted, SMALLEST_DOCK[dock]);
    byId(`dock-${dock}`).style.setProperty('--dock-size', `${this.sizes[dock]}px`);
  }

  private splitter(dock: Dock): HTMLElement {
    const splitter = el('div', 'splitter');
    splitter.onpointerdown = ({ pointerId }) => splitter.setPointerCapture(pointerId);
    splitter.onpointerup = () => writePreference('docks', this.sizes);
    splitter.onpointermove = ({ pointerId, clientX, clientY }) => {
      if (!splitter.hasPointerCapture(pointerId)) return;
      const { left, right, bottom } = byId(`dock-${dock}`).getBoundingClientRect();
      this.resize(dock, { left: clientX - left, right: right - clientX, bottom: bottom - clientY }[dock]);
    };
    return splitter;
  }
}

function tab(toolWindow: ToolWindow, selected: boolean): HTMLElement {
  const { title, tab: name = title } = toolWindow.options;
  const onclick = () => toolWindow.open();
  return el(
    'button',
    { className: 'tab', role: 'tab', ariaSelected: String(selected), title, onclick },
    name,
  );
}

function controls(front: ToolWindow, narrow: boolean): HTMLElement[] {
  const close = iconButton('close', `Close ${front.options.title}`, () => front.close());
  if (narrow || front.dock === 'bottom') return [close];
  const swap = iconButton('swap', 'Move to the other side', () => {
    front.dock = front.dock === 'left' ? 'right' : 'left';
    front.open();
  });
  return [swap, close];
}
