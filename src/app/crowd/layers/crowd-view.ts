import { capitalised } from '../../../formats/io/text.ts';
import { SKILLS, type Skill } from '../../../sim/drivers/players/skills.ts';
import type { App } from '../../app.ts';
import type { Command, Commands } from '../../commands/commands.ts';
import { readPreference, writePreference } from '../../storage/preferences.ts';

const LAYERS = [
  ['heat', 'Wall Heat Map', 'Colours each wall by how often the crowd hits it.'],
  ['corners', 'Corner Numbers', 'Numbers the corners as their table does.'],
  ['landings', 'Landing Scatter', 'Marks where each driver lands a jump, or is lost.'],
  ['shortcuts', 'Shortcut Odds', 'Says what each shortcut saves, and what it risks.'],
  ['lines', 'Lines Flown', 'Draws every driver’s line, and your own last lap.'],
  ['ghosts', 'Crowd Ghosts', 'Keeps the crowd lapping while you edit.'],
] as const;

const WINDOWS = ['window.crowd', 'window.corners'];

export type CrowdLayer = (typeof LAYERS)[number][0];

const DEFAULTS = {
  heat: true,
  corners: true,
  landings: true,
  shortcuts: true,
  lines: false,
  ghosts: false,
  /** Null shows every skill. */
  skill: null as Skill | null,
  /** Whether the layers show without either of the crowd's windows. */
  kept: false,
};

/** What is shown of the crowd on the track, and the commands that choose it. */
export class CrowdView {
  settings: Readonly<typeof DEFAULTS> = readPreference('crowd-view', DEFAULTS);

  constructor(private readonly commands: Commands) {
    const menu = 'View/Crowd';
    commands.add(
      ...LAYERS.map(
        ([layer, title, description]): Command => ({
          id: `crowd.show-${layer}`,
          title,
          description,
          group: 'Crowd',
          menu,
          checked: () => this.shows(layer),
          run: () => this.set({ [layer]: !this.shows(layer), kept: this.settings.kept || !this.wanted }),
        }),
      ),
      ...[null, ...SKILLS].map(
        (skill): Command => ({
          id: `crowd.skill-${skill ?? 'all'}`,
          title: skill ? `Only ${capitalised(skill)}s` : 'Every Skill',
          description: 'Chooses whose flights are drawn on the track.',
          group: 'Crowd skills',
          menu,
          checked: () => this.settings.skill === skill,
          run: () => this.set({ skill }),
        }),
      ),
      {
        id: 'crowd.keep-on-track',
        title: 'Keep Crowd on the Track',
        description: 'Draws the crowd on the track even without its windows.',
        group: 'Crowd on the track',
        menu,
        checked: () => this.settings.kept,
        run: () => this.set({ kept: !this.settings.kept }),
      },
    );
  }

  get showsAny(): boolean {
    return LAYERS.some(([layer]) => this.shows(layer));
  }

  shows(layer: CrowdLayer): boolean {
    return this.settings[layer] && this.wanted;
  }

  /** Calls back at the first refresh at which any layer is to be shown. */
  onceShown(app: App, callback: () => void): void {
    const stopWaiting = app.refreshed.on(() => {
      if (!this.showsAny) return;
      stopWaiting();
      callback();
    });
  }

  private get wanted(): boolean {
    return this.settings.kept || WINDOWS.some((id) => this.commands.get(id).checked?.());
  }

  private set(change: Partial<typeof DEFAULTS>): void {
    this.settings = { ...this.settings, ...change };
    writePreference('crowd-view', this.settings);
  }
}
