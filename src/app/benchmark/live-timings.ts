import type { Viewport } from '../view/viewport.ts';
import { el, setText } from '../widgets/dom.ts';
import { describeCount, describeTime } from './figures.ts';
import { median } from './statistics.ts';

const REFRESH_MS = 500;

/** Lays the figures over the view, and returns the function that takes them away. */
export function showTimings(viewport: Viewport): () => void {
  const { timings, scene, gpu } = viewport;
  let frames: number[] = [];
  const timeOrDash = (milliseconds: number) => (milliseconds > 0 ? describeTime(milliseconds) : '–');
  const readers: Record<string, () => string> = {
    'Frames a second': () =>
      frames.length > 0 ? describeCount((1000 * frames.length) / REFRESH_MS) : 'at rest',
    Frame: () => timeOrDash(median(frames) ?? timings.frame),
    'Worst frame': () => timeOrDash(Math.max(timings.frame, ...frames)),
    Tick: () => timeOrDash(timings.tick),
    Rebuild: () => timeOrDash(timings.rebuild),
    'Sections in view': () => describeCount(gpu.renderer?.stats.visibleSections ?? 0),
    'Draw calls': () => describeCount(gpu.renderer?.stats.drawCalls ?? 0),
    'Render scale': () => `${Math.round((100 * scene.pixelRatio) / devicePixelRatio)}%`,
  };
  const lines = Object.entries(readers).map(([name, read]) => ({ name, read, value: el('dd') }));
  const panel = el('dl', 'live-timings', ...lines.flatMap(({ name, value }) => [el('dt', {}, name), value]));
  const refresh = () => {
    for (const { read, value } of lines) setText(value, read());
    frames = [];
  };
  // It only watches: asking for drawings would keep an editor at rest from resting.
  const stopWatching = gpu.freed.on(() => frames.push(timings.frame));
  const timer = setInterval(refresh, REFRESH_MS);
  refresh();
  viewport.overlay.append(panel);
  return () => {
    stopWatching();
    clearInterval(timer);
    panel.remove();
  };
}
