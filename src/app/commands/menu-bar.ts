import { el } from '../widgets/dom.ts';
import { icon } from '../widgets/icons.ts';
import { type Command, type Commands, MENUS } from './commands.ts';
import { keyHint } from './key-hint.ts';

const inMenu = ({ menu }: Command, path: string) =>
  menu?.startsWith(path) && (menu[path.length] ?? '/') === '/';

/** The menus, built from the command table each time that one opens. */
export class MenuBar {
  private open: { readonly name: string; readonly list: HTMLElement } | null = null;
  private readonly titles = new Map<string, HTMLButtonElement>();

  constructor(
    private readonly commands: Commands,
    bar: HTMLElement,
  ) {
    for (const name of MENUS) {
      const title = el('button', {
        className: 'menu-title',
        textContent: name,
        ariaHasPopup: 'menu',
        onclick: () => this.show(this.open?.name === name ? null : name),
        onpointermove: () => this.open && this.open.name !== name && this.show(name),
      });
      this.titles.set(name, title);
      bar.append(el('div', 'menu-holder', title));
    }
    // Capturing, so that the press that closes a menu does nothing else.
    window.addEventListener('pointerdown', (event) => this.pressOutside(event, bar), true);
    window.addEventListener('keydown', (event) => this.navigate(event), true);
    window.addEventListener('blur', () => this.show(null));
  }

  /** Hides the menus that have nothing to offer in this mode. */
  refresh(): void {
    const { commands } = this;
    const { all } = commands;
    for (const [name, title] of this.titles)
      title.toggleAttribute(
        'hidden',
        !all.some((command) => inMenu(command, name) && commands.inContext(command)),
      );
  }

  private show(name: string | null): void {
    this.open?.list.remove();
    this.open = name ? { name, list: this.list(name) } : null;
    for (const [other, title] of this.titles) {
      title.ariaExpanded = String(other === name);
      if (this.open && other === name) title.after(this.open.list);
    }
  }

  private list(path: string): HTMLElement {
    const list = el('div', { className: 'menu', role: 'menu' });
    const offered = this.commands.all.filter(
      (command) => inMenu(command, path) && this.commands.inContext(command),
    );
    const submenus = new Set<string>();
    for (const group of new Set(offered.map((command) => command.group))) {
      const items = offered.flatMap((command) => {
        if (command.group !== group || submenus.has(command.menu as string)) return [];
        if (command.menu === path) return [this.item(command)];
        submenus.add(command.menu as string);
        return [this.submenu(command.menu as string)];
      });
      const betweenSubmenus = items[0]?.matches('.submenu') && list.lastElementChild?.matches('.submenu');
      if (items.length > 0 && list.children.length > 0 && !betweenSubmenus) list.append(el('hr'));
      list.append(...items);
    }
    return list;
  }

  private item(command: Command): HTMLElement {
    const item = el(
      'button',
      {
        className: 'menu-item',
        role: command.checked ? 'menuitemcheckbox' : 'menuitem',
        ariaChecked: command.checked ? String(command.checked()) : null,
        title: command.description ?? '',
        disabled: !this.commands.isAvailable(command),
        onclick: () => {
          this.show(null);
          this.commands.run(command.id);
        },
      },
      el('span', 'menu-check', command.checked?.() && icon('check')),
      el('span', 'menu-label', command.title),
      el('span', 'menu-key', keyHint(this.commands, command)),
    );
    item.dataset.command = command.id;
    return item;
  }

  private submenu(path: string): HTMLElement {
    const name = el('span', 'menu-label', path.slice(path.indexOf('/') + 1));
    const opener = el('button', { className: 'menu-item', ariaHasPopup: 'menu' }, el('span', 'menu-check'));
    opener.append(name, icon('chevron'));
    const list = this.list(path);
    const submenu = el('div', 'submenu', opener, list);
    const keepOnPage = () => {
      const overhang = opener.getBoundingClientRect().top + list.offsetHeight - window.innerHeight;
      list.style.marginTop = `${-Math.max(0, overhang)}px`;
    };
    for (const type of ['pointerenter', 'focusin']) submenu.addEventListener(type, keepOnPage);
    return submenu;
  }

  private pressOutside(event: PointerEvent, bar: HTMLElement): void {
    if (!this.open || bar.contains(event.target as Node)) return;
    this.show(null);
    if (event.target instanceof HTMLCanvasElement) event.stopPropagation();
  }

  private navigate(event: KeyboardEvent): void {
    if (!this.open || /^(Enter| |Tab)$/.test(event.key)) return;
    const { name, list } = this.open;
    const step = /Down|Right/.test(event.key) ? 1 : -1;
    if (/^Arrow(Up|Down)$/.test(event.key)) {
      const items = [...list.querySelectorAll<HTMLElement>('button:enabled')].filter(
        (item) => item.offsetParent,
      );
      const at = items.indexOf(document.activeElement as HTMLElement);
      items.at(at < 0 ? Math.min(0, step) : (at + step) % items.length)?.focus();
    } else if (event.key.startsWith('Arrow')) {
      const names = MENUS.filter((menu) => !this.titles.get(menu)?.hidden) as string[];
      this.show(names.at((names.indexOf(name) + step) % names.length) ?? null);
    } else this.show(null);
    if (/^(Arrow|Escape)/.test(event.key)) event.preventDefault();
  }
}
