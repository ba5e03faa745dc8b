import type { App } from '../app.ts';
import { showDialog } from '../widgets/dialog.ts';
import { el } from '../widgets/dom.ts';
import type { Command } from './commands.ts';
import { keyHint } from './key-hint.ts';

/** The commands that have every word, those with the words in their title first. */
export function searchCommands(commands: readonly Command[], query: string): Command[] {
  const phrase = query.trim().toLowerCase();
  const words = phrase.split(/\s+/);
  const has = (text: string) => words.every((word) => text.toLowerCase().includes(word));
  const rank = ({ title }: Command) =>
    [title.toLowerCase() === phrase, title.toLowerCase().startsWith(phrase), has(title), true].indexOf(true);
  return commands
    .filter(({ title, group, description = '' }) => has(`${title} ${group} ${description}`))
    .sort((a, b) => rank(a) - rank(b));
}

export async function showPalette({ commands }: App): Promise<void> {
  const offered = commands.all
    .filter((command) => !('held' in command) && commands.inContext(command))
    .sort((a, b) => Number(commands.isAvailable(b)) - Number(commands.isAvailable(a)));
  const input = el('input', {
    type: 'search',
    ariaLabel: 'Search',
    placeholder: 'Search every command…',
    spellcheck: false,
  });
  const list = el('div', { className: 'palette-list', role: 'listbox' });
  let chosen: Command | undefined;
  let current = 0;

  const row = (command: Command) =>
    el(
      'button',
      {
        className: 'menu-item',
        role: 'option',
        tabIndex: -1,
        title: command.description ?? '',
        disabled: !commands.isAvailable(command),
        onclick: () => {
          chosen = command;
          input.closest('dialog')?.close();
        },
      },
      el('span', 'menu-label', command.title, el('small', {}, command.group)),
      el('span', 'menu-key', keyHint(commands, command)),
    );
  const enabledRows = () => [...list.querySelectorAll<HTMLElement>('button:enabled')];
  const highlight = (index: number) => {
    const rows = enabledRows();
    current = (index + rows.length) % Math.max(1, rows.length);
    for (const [at, each] of rows.entries()) each.ariaSelected = String(at === current);
    rows[current]?.scrollIntoView({ block: 'nearest' });
  };
  const fill = () => {
    const rows = searchCommands(offered, input.value).map(row);
    list.replaceChildren(...(rows.length > 0 ? rows : [el('p', 'empty', 'No command has those words.')]));
    highlight(0);
  };

  input.oninput = fill;
  input.onkeydown = (event) => {
    if (event.key === 'Enter') enabledRows()[current]?.click();
    else if (event.key === 'Escape') input.closest('dialog')?.close();
    else if (/^Arrow(Up|Down)$/.test(event.key)) highlight(current + (event.key === 'ArrowUp' ? -1 : 1));
    else return;
    event.preventDefault();
  };
  fill();
  await showDialog({ title: 'Commands', body: [input, list], className: 'palette' });
  if (chosen) commands.run(chosen.id);
}
