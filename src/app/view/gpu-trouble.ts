import { byId, el } from '../widgets/dom.ts';
import { notify } from '../widgets/notices.ts';
import type { GpuCanvas, GpuState } from './gpu-canvas.ts';

const BROWSERS = 'Use a current Chrome, Edge, Safari or Firefox.';
const LINUX =
  'In Chrome on Linux, turn on chrome://flags/#enable-unsafe-webgpu and #enable-vulkan, and restart it.';

function adviceFor(state: GpuState): { title: string; steps: string[] } | null {
  if (state === 'given-up') {
    const steps = [
      'Save your layout from the File menu.',
      'Close other graphics-heavy tabs, and reload the page.',
    ];
    return { title: 'The graphics device keeps failing', steps };
  }
  if (state === 'no-adapter') {
    const steps = [
      'Turn on graphics acceleration in the browser’s settings.',
      'Update the graphics driver.',
      LINUX,
    ];
    return { title: 'WebGPU found no graphics device', steps };
  }
  if (state !== 'no-api') return null;
  const insecure = 'Browsers offer it only on https:// and localhost addresses: open the page from one.';
  return { title: 'Hoverline needs WebGPU', steps: window.isSecureContext ? [BROWSERS, LINUX] : [insecure] };
}

/** Says what to do when there is nothing to draw with. The menus go on working, so nothing is lost. */
export function explainGpuTrouble(gpu: GpuCanvas): void {
  let wasLost = false;
  gpu.stateChanged.on((state) => {
    if (state === 'ready' && wasLost) notify('The graphics device was lost, and has been restarted.');
    wasLost = state === 'lost';
    const advice = adviceFor(state);
    if (!advice) return;
    const card = el(
      'div',
      'card',
      el('h1', {}, advice.title),
      el('ul', {}, ...advice.steps.map((step) => el('li', {}, step))),
      el('p', 'quiet', 'The command line needs no graphics: run ', el('code', {}, 'hoverline --help'), '.'),
    );
    byId('view').append(el('div', { id: 'gpu-trouble', role: 'alert' }, card));
  });
}
