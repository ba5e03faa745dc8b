// The File menu, dropping, autosave and start-up.
import { FORMATS, PROJECT_FORMAT } from '../../formats/registry.ts';
import { createLayout } from '../../layout/create.ts';
import { EXAMPLES } from '../../layout/examples.ts';
import { hasActiveZones } from '../../layout/lookup.ts';
import type { App } from '../app.ts';
import { ALWAYS, type PressCommand } from '../commands/commands.ts';
import { workOffline } from '../offline/register.ts';
import { holdGate } from '../widgets/gate.ts';
import { report } from '../widgets/notices.ts';
import { PICTURE_EXTENSIONS, RULE_EXTENSIONS } from './attachment-types.ts';
import { closeCommand } from './close-command.ts';
import { pickFiles } from './disk.ts';
import { acceptDrops } from './drop.ts';
import type { Exporter } from './exports/export.ts';
import { Opener } from './open.ts';
import { Inbox, OPENABLE } from './open-files.ts';
import { type Subject, save, saveAs, subjectOf } from './save.ts';
import { startUp } from './start-up.ts';
import { rename, showTitle, watchStorage } from './title.ts';
import { Workspace } from './workspace.ts';

declare module '../app.ts' {
  interface Features {
    /** `started` once the first layout is open. */
    files: { readonly workspace: Workspace; readonly opener: Opener; started: boolean };
  }
}

type FileCommand = Omit<PressCommand, 'group'>;

const inGroup = (group: string, commands: FileCommand[]): PressCommand[] =>
  commands.map((command) => ({ menu: 'File', group, ...command }));

function openCommands(app: App, workspace: Workspace, opener: Opener, inbox: Inbox): FileCommand[] {
  return [
    {
      id: 'file.new',
      title: 'New',
      keys: ['Alt+N'],
      run: () => opener.leaving(() => workspace.open(createLayout({ id: crypto.randomUUID() }))),
    },
    {
      id: 'file.open',
      title: 'Open…',
      description:
        'Opens a layout, a coaster or a centre line, or adds a blockout, zone XML, ship XML, a picture or crossing rules.',
      keys: ['Ctrl+O'],
      run: async () => inbox.receive({ files: await pickFiles('Everything that Hoverline reads', OPENABLE) }),
    },
    {
      id: 'file.recent',
      title: 'Recent Layouts…',
      description: 'Lists the layouts that this browser has autosaved, and their earlier versions.',
      run: async () => new (await import('./recent.ts')).RecentLayouts(app, workspace, opener).show(),
    },
    ...EXAMPLES.map(
      ({ file, name, about }): FileCommand => ({
        id: `file.example.${file.replace('.json', '')}`,
        title: name,
        description: about,
        menu: 'File/Examples',
        run: () => opener.openExample(file),
      }),
    ),
  ];
}

function saveCommands(app: App, workspace: Workspace): FileCommand[] {
  return [
    {
      id: 'file.save',
      title: 'Save',
      keys: ['Ctrl+S'],
      contexts: ALWAYS,
      run: () => holdGate(save(workspace)),
    },
    {
      id: 'file.save-as',
      title: 'Save As…',
      description: 'Saves a project, which holds everything.',
      keys: ['Ctrl+Shift+S'],
      contexts: ALWAYS,
      run: () => holdGate(saveAs(workspace)),
    },
    { id: 'file.rename', title: 'Rename…', run: () => rename(app) },
    {
      id: 'file.details',
      title: 'Details…',
      description: 'The layout’s name, author and notes.',
      run: () => holdGate(import('./details.ts').then(({ editDetails }) => editDetails(app))),
    },
  ];
}

function exportCommands(app: App, workspace: Workspace): FileCommand[] {
  let exporter: Exporter | undefined;
  /** The layout is taken at once, and the code that exports it is loaded then. */
  const exporting = (work: (exporter: Exporter, subject: Subject) => Promise<void>) => () => {
    const subject = subjectOf(workspace);
    const loading = import('./exports/export.ts').then((loaded) => {
      exporter ??= new loaded.Exporter(app, workspace);
      return work(exporter, subject);
    });
    return holdGate(loading);
  };
  const formats = FORMATS.filter((format) => format.writer && format !== PROJECT_FORMAT);
  return [
    ...formats.map((format): FileCommand => {
      const zones = format.extension === '.xml';
      return {
        id: `file.export-${zones ? 'zones' : format.extension.slice(1)}`,
        title: `${format.name} (${format.extension})…`,
        description: `Export to a ${format.extension} file.`,
        menu: 'File/Export',
        enabled: () => !zones || hasActiveZones(workspace.layout),
        run: exporting((exporter, subject) => exporter.exportAs(format, subject)),
      };
    }),
    {
      id: 'file.export-ship',
      title: 'Ship stats (.xml)…',
      description: 'Export the ship of the play settings.',
      menu: 'File/Export',
      contexts: ALWAYS,
      run: exporting((exporter, { layout }) => exporter.exportShip(layout)),
    },
    {
      id: 'file.list-for-unity',
      title: 'List for Unity…',
      description: 'Shows the tiles to paint on a TRM of this layout, and the jump zones to place.',
      menu: 'File/Export',
      run: exporting((exporter, subject) => exporter.listForUnity(subject)),
    },
    {
      id: 'file.repeat-export',
      title: 'Repeat Last Export',
      description: 'Writes the same files again, with no questions.',
      keys: ['Alt+X'],
      enabled: () => workspace.links.exported !== undefined,
      run: exporting((exporter, subject) => exporter.repeat(subject)),
    },
  ];
}

function importCommands(app: App, inbox: Inbox): FileCommand[] {
  return [
    {
      id: 'file.load-image',
      title: 'Load Reference Image…',
      run: async () => {
        const [file] = await pickFiles('Pictures', PICTURE_EXTENSIONS, false);
        const { whileOpen } = app;
        if (file) await (await import('./attachments.ts')).addPicture(app, file, whileOpen);
      },
    },
    {
      id: 'file.load-blockout',
      title: 'Load Blockout…',
      description: 'Adds a GLB or OBJ of terrain or buildings to build round.',
      run: () => app.features.blockout?.pick(),
    },
    {
      id: 'file.load-xml',
      title: 'Load Zones or Ship…',
      description: "Adds the zones of the game's XML to the layout, or takes a ship's stats from it.",
      contexts: ALWAYS,
      run: async () => inbox.receive({ files: await pickFiles('Zone or ship XML', ['.xml']) }),
    },
    {
      id: 'file.load-rules',
      title: 'Load Crossing Rules…',
      description: 'Decides crossings by RUL1 files, one or many, which the project then keeps.',
      run: async () => {
        const files = await pickFiles('RUL1 rules', RULE_EXTENSIONS);
        const { whileOpen } = app;
        await (await import('./attachments.ts')).loadRules(app, files, whileOpen);
      },
    },
    {
      id: 'file.built-in-rules',
      title: 'Use Built-in Rules',
      enabled: () => app.session.layout.rules !== null,
      run: () => app.session.edit('Use built-in rules', (layout) => ({ ...layout, rules: null })),
    },
  ];
}

export function installFiles(app: App): void {
  const workspace = new Workspace(app);
  const opener = new Opener(app, workspace);
  const inbox = new Inbox(app, opener);
  const files = { workspace, opener, started: false };
  app.features.files = files;
  app.commands.add(
    ...inGroup('Open', openCommands(app, workspace, opener, inbox)),
    ...inGroup('Save', saveCommands(app, workspace)),
    ...inGroup('Export', exportCommands(app, workspace)),
    ...inGroup('Add to the layout', importCommands(app, inbox)),
    closeCommand(app),
  );
  showTitle(app, workspace);
  acceptDrops(inbox);
  startUp(workspace, opener, watchStorage(app, workspace), (draft) => app.features.followAddress?.(draft))
    .catch(report)
    .finally(() => {
      files.started = true;
      workOffline();
    });
}
