import { notify } from '../widgets/notices.ts';
import type { GpuCanvas } from './gpu-canvas.ts';

/** Says what to do when there is nothing to draw with. The menus go on working, so nothing is lost. */
export function explainGpuTrouble(gpu: GpuCanvas): void {
  let wasLost = false;
  gpu.stateChanged.on(async (state) => {
    if (state === 'ready' && wasLost) notify('The graphics device was lost, and has been restarted.');
    wasLost = state === 'lost';
    if (state === 'no-api' || state === 'no-adapter' || state === 'given-up')
      (await import('./gpu-advice.ts')).showAdvice(state);
  });
}
