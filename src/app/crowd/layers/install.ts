// The layers themselves load when one is first shown.
import type { Playtesting } from '../../playtest/playtesting.ts';
import { report } from '../../widgets/notices.ts';
import type { LiveCrowd } from '../live-crowd.ts';
import type { CrowdLayers } from './crowd-layers.ts';
import { CrowdView } from './crowd-view.ts';

declare module '../../app.ts' {
  interface Features {
    crowdLayers: CrowdLayers;
  }
}

export function installCrowdLayers(crowd: LiveCrowd, playtesting: Playtesting): void {
  const { app } = playtesting;
  const view = new CrowdView(app.commands);
  const load = async () => {
    const { CrowdLayers } = await import('./crowd-layers.ts');
    app.features.crowdLayers = new CrowdLayers(crowd, playtesting, view);
  };
  app.refreshed.on(() => crowd.showIn('track', view.showsAny));
  const stopWaiting = app.refreshed.on(() => {
    if (!view.showsAny) return;
    stopWaiting();
    load().catch(report);
  });
}
