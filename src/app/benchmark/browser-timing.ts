// How finely this browser lets a page time its GPU. It is found by trying, since it changes with version and settings.

/** An idle queue that takes longer than this to answer is being polled. Firefox does so every 100 ms. */
const POLLED_MS = 40;
const TRIES = 4;
/** For this long a polled queue is asked again at once, and then on a timer, which leaves a software adapter its cores. */
const EAGER_MS = 20;

/** The least milliseconds by which `performance.now` moves. */
export function clockStep(): number {
  let least = Infinity;
  for (let ticks = 0, last = performance.now(); ticks < 5; ) {
    const now = performance.now();
    if (now === last) continue;
    least = Math.min(least, now - last);
    last = now;
    ticks++;
  }
  return Number(least.toPrecision(2));
}

/** Any one wait may begin just before a poll, so several are timed together. The first also lets the device start. */
export async function isPolled({ queue }: GPUDevice): Promise<boolean> {
  await queue.onSubmittedWorkDone();
  const start = performance.now();
  for (let i = 0; i < TRIES; i++) await queue.onSubmittedWorkDone();
  return performance.now() - start > TRIES * POLLED_MS;
}

/** Waits for the GPU where the queue is polled. Any submit, even of nothing, makes the browser look for finished work. */
export async function prodUntil(device: GPUDevice, finished: Promise<unknown>): Promise<void> {
  const start = performance.now();
  const done = finished.then(() => true);
  const prod = async () => {
    device.pushErrorScope('validation');
    device.queue.submit([]);
    // The answer comes from the GPU's process, so prods never pile up there.
    await device.popErrorScope();
    if (performance.now() - start > EAGER_MS) await new Promise((resolve) => setTimeout(resolve));
    return false;
  };
  while (!(await Promise.race([done, prod()])));
}
