// The sound's commands and its control. What makes the sound loads with play mode.
import type { App } from '../app.ts';
import { commandButton } from '../widgets/buttons.ts';
import { el } from '../widgets/dom.ts';
import { icon } from '../widgets/icons.ts';
import { Volume } from './volume.ts';

declare module '../app.ts' {
  interface Features {
    volume: Volume;
  }
}

/** Per cent. */
const STEP = 10;

function addCommands({ commands }: App, volume: Volume): void {
  const common = { group: 'Sound', contexts: ['play'] } as const;
  const turn = (by: number) => ({ ...common, repeats: true, run: () => volume.set(volume.level + by) });
  commands.add(
    {
      id: 'sound.mute',
      title: 'Mute',
      keys: ['M'],
      ...common,
      checked: () => volume.silent,
      run: () => volume.toggle(),
    },
    { id: 'sound.louder', title: 'Louder', keys: ['=', 'Plus'], ...turn(STEP) },
    { id: 'sound.quieter', title: 'Quieter', keys: ['-'], ...turn(-STEP) },
  );
}

function createControl(app: App, volume: Volume): HTMLElement {
  const mute = commandButton(app, 'sound.mute', { icon: 'sound' });
  mute.append(icon('muted'));
  const slider = el('input', {
    type: 'range',
    step: `${STEP / 2}`,
    ariaLabel: 'Volume',
    oninput: () => volume.set(slider.valueAsNumber),
  });
  const show = () => {
    slider.valueAsNumber = volume.level;
    slider.title = `Volume ${volume.level}%`;
    app.refresh();
  };
  volume.changed.on(show);
  show();
  return el('div', 'volume', mute, slider);
}

export function installSound(app: App): void {
  const volume = new Volume();
  app.features.volume = volume;
  addCommands(app, volume);
  app.slots.actions.prepend(createControl(app, volume));
}
