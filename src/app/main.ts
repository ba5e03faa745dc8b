import { App } from './app.ts';
import { installBenchmark } from './benchmark/install.ts';
import { installBlockout } from './blockout/install.ts';
import { installGeneralCommands } from './commands/general-commands.ts';
import { installCrowd } from './crowd/install.ts';
import { installEditing } from './editing/install.ts';
import { installFiles } from './files/install.ts';
import { installPlay } from './play/install.ts';
import { installPlaytest } from './playtest/install.ts';
import { installRace } from './race/install.ts';
import { installRacePins } from './race/pins/install.ts';
import { installShare } from './share/install.ts';
import { installSound } from './sound/install.ts';

const app = new App();

// One line a feature. Their order is the order of the menus' entries and of the docks' tabs.
installGeneralCommands(app);
installEditing(app);
installFiles(app);
installBlockout(app);
installShare(app);
installPlay(app);
installRace(app);
installSound(app);
installPlaytest(app);
installCrowd(app);
installRacePins(app);
installBenchmark(app);

// For the browser's console, and for tests.
Object.assign(window, { hoverline: app });
// Not awaited, since every lazy module waits for this one (scripts/keep-together.mjs).
app.viewport.gpu.start();
