// The HUD's reminders of the keys. They come from the command table, and so follow the player's own bindings.
import type { App } from '../../app.ts';
import { keyHint } from '../../commands/key-hint.ts';
import { commandButton } from '../../widgets/buttons.ts';
import { el, setText } from '../../widgets/dom.ts';

const FLYING = {
  Thrust: ['play.thrust'],
  Steer: ['play.left', 'play.right'],
  Airbrakes: ['play.left-brake', 'play.right-brake'],
  Pitch: ['play.nose-down', 'play.nose-up'],
};

/** A gamepad's controls, which cannot be rebound. */
const PAD = { Thrust: ['A'], Steer: ['Left stick'], Airbrakes: ['LT', 'RT'], Retry: ['Back'], Rewind: ['B'] };

const BUTTONS = {
  Retry: 'play.retry',
  Rewind: 'play.rewind',
  Pause: 'play.pause',
  Slow: 'play.slow',
  Camera: 'play.camera',
  Autopilot: 'play.autopilot',
  Settings: 'window.play',
  'Edit here': 'play.edit-here',
};

function keyOf({ commands, refreshed }: App, id: string): HTMLElement {
  const key = el('kbd');
  const update = () => setText(key, keyHint(commands, commands.get(id)));
  refreshed.on(update);
  update();
  return key;
}

function legendCells(controls: Record<string, string[]>, cap: (name: string) => HTMLElement): HTMLElement[] {
  return Object.entries(controls).map(([label, names]) =>
    el('div', 'hud-cell', el('span', {}, ...names.map(cap)), el('span', 'hud-label', label)),
  );
}

export const keyLegend = (app: App): HTMLElement =>
  el('div', 'hud-plate hud-legend', ...legendCells(FLYING, (id) => keyOf(app, id)));

export const padLegend = (): HTMLElement =>
  el(
    'div',
    'hud-plate hud-legend hud-pad',
    el('b', {}, 'Gamepad'),
    ...legendCells(PAD, (name) => el('kbd', {}, name)),
  );

/** For the status line, where they cover none of the picture. */
export function runButtons(app: App): HTMLElement {
  const buttons = Object.entries(BUTTONS).map(([label, id]) => {
    const button = commandButton(app, id, { label, className: 'run-button' });
    button.prepend(keyOf(app, id));
    return button;
  });
  return el('div', 'run-buttons', ...buttons);
}
