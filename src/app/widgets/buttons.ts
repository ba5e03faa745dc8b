import type { App } from '../app.ts';
import type { Command, Commands } from '../commands/commands.ts';
import { keyHint } from '../commands/key-hint.ts';
import { el } from './dom.ts';
import { type Icon, icon } from './icons.ts';

export function tooltip(commands: Commands, command: Command): string {
  const key = keyHint(commands, command);
  return `${command.title}${key && ` (${key})`}${command.description ? `\n${command.description}` : ''}`;
}

export interface ButtonLook {
  readonly icon?: Icon;
  /** Without a label or an icon, the command's title. */
  readonly label?: string;
  readonly className?: string;
}

/** A button that runs a command, and follows whether it is enabled and checked. */
export function commandButton(app: App, id: string, look: ButtonLook = {}): HTMLButtonElement {
  const { commands } = app;
  const command = commands.get(id);
  const label = look.label ?? (look.icon ? '' : command.title);
  const button = el(
    'button',
    {
      className: look.className ?? (label ? 'button' : 'icon-button'),
      onclick: () => commands.run(id),
      onpointerenter: () => button.setAttribute('title', tooltip(commands, command)),
    },
    look.icon && icon(look.icon),
    label && el('span', {}, label),
  );
  button.dataset.command = id;
  if (!label) button.ariaLabel = command.title;
  // Every button is asked after every change, and even an attribute that stays is slow to set.
  let shown: { pressed?: boolean; available?: boolean } = {};
  const update = () => {
    const [pressed, available] = [command.checked?.(), commands.isAvailable(command)];
    if (available !== shown.available) button.disabled = !available;
    if (pressed !== shown.pressed) button.ariaPressed = String(pressed);
    shown = { pressed, available };
  };
  app.refreshed.on(update);
  update();
  return button;
}
