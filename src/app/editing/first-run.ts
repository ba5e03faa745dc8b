import type { Workbench } from '../../editor/workbench.ts';
import type { App } from '../app.ts';
import { readPreference, writePreference } from '../storage/preferences.ts';
import { el } from '../widgets/dom.ts';
import { iconButton } from '../widgets/icons.ts';

interface Step {
  readonly title: string;
  readonly text: string;
  /** Labels and what they do; the last is the main one. */
  readonly buttons: Readonly<Record<string, () => void>>;
}

/** A card that takes a newcomer from the example to flying a circuit of their own. */
export function installFirstRun(app: App, { tools }: Workbench): void {
  const { session, commands, viewport } = app;
  const card = el('aside', { id: 'first-run', className: 'card for-editing', hidden: true });
  let dismissed = readPreference('welcomed', false);
  /** The welcome is over once the user flies or opens something; the drawing steps remain for this visit. */
  let welcoming = true;
  let drawing = false;
  let shown: Step | undefined;

  const endWelcome = () => {
    welcoming = false;
    writePreference('welcomed', true);
  };
  const dismiss = () => {
    endWelcome();
    dismissed = true;
    drawing = false;
    app.refresh();
  };
  const fly = () => commands.run('play.toggle');
  const steps = {
    welcome: {
      title: 'Welcome to Hoverline',
      text: 'Race this track against seven rivals, or drag a node and it follows. Hold the right button to look round, and scroll to zoom.',
      buttons: {
        'Fly this one': fly,
        'Draw your own': () => commands.run('file.new'),
        'Start a race': () => commands.run('race.start'),
      },
    },
    draw: {
      title: '1. Draw',
      text: 'Click on the grid to lay nodes in a ring. The track runs through them.',
      buttons: {},
    },
    close: {
      title: '2. Close the circuit',
      text: 'Keep going round, then click the green first node.',
      buttons: {},
    },
    fly: {
      title: '3. Fly it',
      text: 'Or first switch to 3D and lift a node by its green arrow, bank a turn with Tilt, or add a loop from Pieces.',
      buttons: { Fly: fly },
    },
  } satisfies Record<string, Step>;

  const currentStep = (): Step | undefined => {
    const nodes = session.activeRoute?.nodes.length ?? 0;
    if (dismissed) return undefined;
    if (!drawing) return welcoming && nodes > 0 ? steps.welcome : undefined;
    if (session.track.lap.closed) return steps.fly;
    return nodes < 3 ? steps.draw : session.layout.sprint ? steps.fly : steps.close;
  };
  const show = (step: Step | undefined) => {
    card.hidden = !step;
    if (!step) return;
    const buttons = Object.entries(step.buttons).map(([label, onclick]) =>
      el('button', { className: 'button', onclick }, label),
    );
    buttons.at(-1)?.classList.add('primary');
    const header = el(
      'header',
      {},
      el('h2', {}, step.title),
      iconButton('close', 'Hide these hints', dismiss),
    );
    card.replaceChildren(header, el('p', {}, step.text), el('footer', {}, ...buttons));
  };

  session.changed.on(({ cause }) => {
    if (cause !== 'replace') return;
    if (shown) endWelcome();
    drawing = tools.tool === 'draw';
  });
  session.settled.on(() => shown === steps.fly && currentStep() === shown && dismiss());
  commands.modeChanged.on((mode) => mode === 'play' && (drawing ? dismiss() : endWelcome()));
  commands.add({
    id: 'help.welcome',
    title: 'Show the First Steps',
    group: 'General',
    menu: 'Help',
    run: () => {
      dismissed = false;
      welcoming = true;
    },
  });
  viewport.overlay.append(card);
  app.refreshed.on(() => {
    const step = currentStep();
    if (step !== shown) show(step);
    shown = step;
  });
}
