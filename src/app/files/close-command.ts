import type { App } from '../app.ts';
import type { PressCommand } from '../commands/commands.ts';

export function closeCommand(app: App): PressCommand {
  const { session } = app;
  return {
    id: 'route.close-circuit',
    title: 'Close the Circuit',
    description: 'Joins an end that stops near the start, or passes it, and drops the nodes that crowd it.',
    group: 'Routes',
    menu: 'Route',
    enabled: () => session.track.lap.legs.length > 0 && !session.track.lap.closed,
    run: async () => {
      const { whileOpen } = app;
      const { close } = await import('./offer-to-close.ts');
      if (!whileOpen.aborted) close(session);
    },
  };
}
