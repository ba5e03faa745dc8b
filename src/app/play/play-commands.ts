import type { Outing } from '../../play/outing.ts';
import type { App } from '../app.ts';
import { ALWAYS, EDITING, type HeldCommand, type PressCommand } from '../commands/commands.ts';
import type { Play } from './play.ts';

type Entry = Omit<PressCommand, 'group'>;

/** By position, so that they lie under the same fingers on every keyboard. They are the game's own. */
const FLYING: readonly (readonly [id: string, title: string, ...keys: string[]])[] = [
  ['thrust', 'Thrust', 'KeyW', 'Space'],
  ['left', 'Steer Left', 'ArrowLeft'],
  ['right', 'Steer Right', 'ArrowRight'],
  ['nose-down', 'Nose Down', 'ArrowUp'],
  ['nose-up', 'Nose Up', 'ArrowDown'],
  ['left-brake', 'Left Airbrake', 'KeyA'],
  ['right-brake', 'Right Airbrake', 'KeyD'],
  ['look-back', 'Look Back', 'KeyQ'],
];

function startCommands({ session, commands }: App, play: Play): Entry[] {
  const selected = () => {
    const place = session.selectedNodes[0];
    return place && { node: place.node.id, along: 0, position: place.node.position };
  };
  return [
    {
      id: 'play.toggle',
      title: 'Play',
      description: 'Flies the layout from the line, or goes back to editing.',
      keys: ['F2'],
      checked: () => commands.mode === 'play',
      run: () => (commands.mode === 'play' ? play.mode?.leave() : play.start({})),
    },
    {
      id: 'play.from-node',
      title: 'Play from Selected Node',
      description: 'Starts at the speed with which the class would arrive there.',
      keys: ['Shift+F2'],
      enabled: () => session.selection.nodes.length > 0,
      run: () => play.start({ origin: selected() }),
    },
    {
      id: 'play.again',
      title: 'Repeat Last Run',
      description: 'Starts where the last run did, whatever is selected now.',
      keys: ['Ctrl+Enter'],
      contexts: EDITING,
      enabled: () => Boolean(play.mode?.lastProgramme),
      run: () => play.start(play.mode?.lastProgramme ?? {}),
    },
    {
      id: 'play.autopilot-lap',
      title: 'Watch the Autopilot',
      description: 'Lets the autopilot fly from the line, by way of the selected node’s route.',
      keys: ['Ctrl+F2'],
      run: () => play.start({ autopilot: true, via: session.selectedNodes[0]?.route.id }),
    },
    {
      id: 'play.leave',
      title: 'Back to Editing',
      description: 'Leaves play, with the view as it was.',
      keys: ['Escape'],
      contexts: ['play'],
      run: () => play.mode?.leave(),
    },
    {
      id: 'play.edit-here',
      title: 'Edit Here',
      description: 'Leaves play, and frames the place where the craft is.',
      keys: ['F'],
      contexts: ['play'],
      run: () => play.mode?.leaveAtCraft(),
    },
  ];
}

function runCommands(app: App, play: Play): Entry[] {
  const during = (act: (session: Outing) => void) => () => play.mode?.session && act(play.mode.session);
  const toggle = (flag: 'paused' | 'slowMotion' | 'autopilot') => ({
    checked: () => play.mode?.session?.[flag] ?? false,
    run: during((session) => {
      session[flag] = !session[flag];
    }),
  });
  const entries: Entry[] = [
    { id: 'play.retry', title: 'Retry', keys: ['R'], run: during((session) => session.retry()) },
    {
      id: 'play.rewind',
      title: 'Rewind',
      description: 'Goes back about three seconds. The lap then sets no best.',
      keys: ['E', 'Backspace'],
      run: during((session) => session.rewind()),
    },
    { id: 'play.pause', title: 'Pause', keys: ['P'], ...toggle('paused') },
    { id: 'play.slow', title: 'Slow Motion', keys: ['T'], ...toggle('slowMotion') },
    {
      id: 'play.tick',
      title: 'Single Tick',
      description: 'Pauses, and runs 1/120 of a second with the controls that are held.',
      keys: ['.'],
      repeats: true,
      run: () => play.mode?.singleTick(),
    },
    {
      id: 'play.autopilot',
      title: 'Autopilot',
      description: 'Hands the controls over, or takes them back.',
      keys: ['O'],
      enabled: () => play.mode?.session?.seated === true,
      ...toggle('autopilot'),
    },
    {
      id: 'play.camera',
      title: 'Next Camera',
      description: 'Chase, far or cockpit.',
      keys: ['C'],
      run: () => play.mode?.nextCamera(),
    },
    {
      id: 'play.ghost',
      title: 'Show Ghost',
      keys: ['G'],
      enabled: () => !app.features.race?.session,
      checked: () => play.mode?.preferences.ghost ?? true,
      run: () => play.mode?.prefer({ ghost: !play.mode.preferences.ghost }),
    },
    {
      id: 'play.hud',
      title: 'Show HUD',
      keys: ['H'],
      checked: () => play.mode?.preferences.hud ?? true,
      run: () => play.mode?.prefer({ hud: !play.mode.preferences.hud }),
    },
  ];
  return entries.map((entry) => ({ ...entry, contexts: ['play'] }));
}

function recordingCommands(app: App, play: Play): Entry[] {
  const lazily =
    (name: 'saveReplay' | 'chooseGhost' | 'saveBest' | 'pickRecording' | 'forgetRival') => async () =>
      (await import('./recordings/recordings.ts'))[name](app, await play.load());
  const hasReplay = () => play.mode?.hasReplay ?? false;
  return [
    {
      id: 'play.watch-replay',
      title: 'Watch Replay',
      description: 'Shows the run in progress, or the last one, from its start.',
      enabled: hasReplay,
      run: () => play.start(play.mode?.showing ?? {}),
    },
    {
      id: 'play.save-replay',
      title: 'Save Replay…',
      description: 'Saves the run in progress, or the last one, with the layout that it was flown on.',
      enabled: hasReplay,
      run: lazily('saveReplay'),
    },
    {
      id: 'play.choose-ghost',
      title: 'Choose Ghost…',
      description: 'Lists the ghosts of this class and mode, to race, save or forget one.',
      run: lazily('chooseGhost'),
    },
    {
      id: 'play.save-ghost',
      title: 'Save Ghost…',
      description: 'Saves your best lap in this class, mode and ship.',
      run: lazily('saveBest'),
    },
    { id: 'play.open-recording', title: 'Open Replay or Ghost…', run: lazily('pickRecording') },
    {
      id: 'play.forget-ghost',
      title: 'Forget Ghost',
      description: 'Deletes the ghost that is raced in this class and mode.',
      run: lazily('forgetRival'),
    },
  ];
}

export function addPlayCommands(app: App, play: Play): void {
  const inMenu = (group: string, entries: Entry[]) =>
    entries.map((entry): PressCommand => ({ menu: 'Play', group, contexts: ALWAYS, ...entry }));
  app.commands.add(
    ...inMenu('Play', startCommands(app, play)),
    ...FLYING.map(
      ([id, title, ...keys]): HeldCommand => ({
        id: `play.${id}`,
        title,
        keys,
        group: 'Flying',
        contexts: ['play'],
        held: true,
      }),
    ),
    ...inMenu('During a run', runCommands(app, play)),
    ...inMenu('Replays and ghosts', recordingCommands(app, play)),
  );
}
