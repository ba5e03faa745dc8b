// Links. All that reads or writes one loads when it is first needed.
import type { App } from '../app.ts';
import { ALWAYS } from '../commands/commands.ts';
import type { Draft } from '../storage/drafts.ts';
import { report } from '../widgets/notices.ts';

declare module '../app.ts' {
  interface Features {
    /** Opens the link in the page's address, if there is one. At start-up, `passedOver` would have opened instead. */
    followAddress(passedOver?: Draft): Promise<void>;
  }
}

export function installShare(app: App): void {
  const follow = async (passedOver?: Draft) => {
    if (location.hash) await (await import('./open-link.ts')).openAddress(app, passedOver).catch(report);
  };
  app.features.followAddress = follow;
  addEventListener('hashchange', () => follow());
  app.commands.add(
    {
      id: 'file.open-link',
      title: 'Open Link…',
      menu: 'File',
      group: 'Open',
      run: async () => (await import('./open-link.ts')).askForLink(app),
    },
    {
      id: 'file.copy-link',
      title: 'Copy Link…',
      description: 'Shares the layout, and your best lap if you wish.',
      menu: 'File',
      group: 'Export',
      contexts: ALWAYS,
      enabled: () => app.session.layout.routes.length > 0,
      run: async () => (await import('./copy-link.ts')).copyLink(app),
    },
  );
}
