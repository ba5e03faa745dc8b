// Window → Benchmark and the live timings. Both load when they are first shown.
import type { App } from '../app.ts';
import { ALWAYS } from '../commands/commands.ts';

export function installBenchmark(app: App): void {
  app.windows.add({
    id: 'benchmark',
    title: 'Benchmark',
    dock: 'bottom',
    mount: async (body, toolWindow) =>
      (await import('./benchmark-window.ts')).mountBenchmark(app, body, toolWindow),
  });
  let hideTimings: (() => void) | null = null;
  app.commands.add({
    id: 'view.timings',
    title: 'Live Timings',
    description: 'Shows the time that each frame, tick and rebuild takes',
    group: 'Measuring',
    menu: 'View',
    keys: ['Shift+F3'],
    contexts: ALWAYS,
    checked: () => hideTimings !== null,
    run: async () => {
      const { showTimings } = await import('./live-timings.ts');
      hideTimings?.();
      hideTimings = hideTimings ? null : showTimings(app.viewport);
      app.commands.changed.emit();
    },
  });
}
