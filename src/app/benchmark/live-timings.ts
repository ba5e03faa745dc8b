import { meanOf } from '../../math/statistics.ts';
import type { Viewport } from '../view/viewport.ts';
import { el, setText } from '../widgets/dom.ts';
import { clockStep } from './browser-timing.ts';
import { describeCount, describeTime } from './figures.ts';
import { fineMedian, percentile } from './statistics.ts';

const REFRESH_MS = 500;
/** The 99th percentile and the worst are of this many frames. Half a second has too few to tell them apart. */
const TAIL_FRAMES = 500;

/** Lays the figures over the view, and returns the function that takes them away. */
export function showTimings(viewport: Viewport): () => void {
  const { timings, scene, gpu } = viewport;
  const step = clockStep();
  const tail = [timings.frame];
  /** Since the last refresh. */
  let recent: { frame: number; tick: number; latency: number }[] = [];
  let since = performance.now();
  const latest = () => ({ frame: timings.frame, tick: timings.tick, latency: gpu.latency });
  const timesOf = (part: 'frame' | 'tick' | 'latency') =>
    (recent.length > 0 ? recent : [latest()]).map((times) => times[part]);
  const timeOrDash = (milliseconds: number) => (milliseconds > 0 ? describeTime(milliseconds) : '–');
  const timeOrLess = (milliseconds: number) =>
    milliseconds > 0 ? describeTime(milliseconds) : `< ${describeTime(step)}`;
  const readers: Record<string, () => string> = {
    'Frames a second': () =>
      recent.length > 0
        ? describeCount(Math.round((1000 * recent.length) / (performance.now() - since)))
        : 'at rest',
    Frame: () => timeOrLess(fineMedian(timesOf('frame'), step)),
    '99th percentile frame': () => timeOrLess(percentile(tail, 0.99)),
    'Worst frame': () => timeOrLess(Math.max(...tail)),
    'Wait for the GPU': () => timeOrLess(fineMedian(timesOf('latency'), step)),
    // A tick is shorter than the clock's step, so only a mean can show it.
    Tick: () => timeOrDash(meanOf(timesOf('tick'))),
    Rebuild: () => timeOrLess(timings.rebuild),
    'Sections in view': () => describeCount(gpu.renderer?.stats.visibleSections ?? 0),
    'Draw calls': () => describeCount(gpu.renderer?.stats.drawCalls ?? 0),
    'Render scale': () => `${Math.round((100 * scene.pixelRatio) / devicePixelRatio)}%`,
  };
  const lines = Object.entries(readers).map(([name, read]) => ({ name, read, value: el('dd') }));
  const panel = el('dl', 'live-timings', ...lines.flatMap(({ name, value }) => [el('dt', {}, name), value]));
  const refresh = () => {
    for (const { read, value } of lines) setText(value, read());
    recent = [];
    since = performance.now();
  };
  // It only watches: asking for drawings would keep an editor at rest from resting.
  const stopWatching = viewport.drawn.on(() => {
    recent.push(latest());
    if (tail.push(timings.frame) > TAIL_FRAMES) tail.shift();
  });
  const timer = setInterval(refresh, REFRESH_MS);
  refresh();
  viewport.overlay.append(panel);
  return () => {
    stopWatching();
    clearInterval(timer);
    panel.remove();
  };
}
