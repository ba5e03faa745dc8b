// Where the cases run: one Chromium, or Node with no browser.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { InputError } from '../src/layout/input-error.ts';
import { launchBrowser } from '../test/support/launch-browser.js';
import { openModule } from '../test/support/module-page.js';
import { startSite } from './app/site.js';
import { adapterOf, runCase } from './suite.js';

/** They let a case collect one contestant's garbage before the next is timed, and count a frame's. */
const HEAP_FLAGS = ['--js-flags=--expose-gc', '--enable-precise-memory-info'];
/** On Linux, headless Chromium reaches the GPU only through Vulkan. */
const HARDWARE = process.platform === 'linux' ? ['--enable-features=Vulkan', '--use-angle=vulkan'] : [];
const BROWSER_FOLDERS = ['/usr/lib/chromium', '/opt/google/chrome'];

const processor = () => `${cpus()[0].model}, ${availableParallelism()} cores`;

function giveUp() {
  console.error('bench: Chromium has gone; it was stopped or ran out of memory');
  process.exit(1);
}

export async function startChromium({ software = false }) {
  const browser = await launchBrowser({ software, args: [...HEAP_FLAGS, ...(software ? [] : HARDWARE)] });
  const { call } = await openModule(browser, 'bench/in-browser.js');
  const adapter = await call('describeAdapter');
  if (!adapter || adapter.software !== software) {
    await browser.close();
    if (software) throw new InputError('this browser offers no WebGPU adapter');
    return startChromium({ software: true });
  }
  let site;
  // A case that waits on a dead browser would wait for ever.
  browser.on('disconnected', giveUp);
  return {
    about: { adapter: adapter.name, software, host: await browser.version(), processor: processor() },
    run: (name, file) => call('run', name, file),
    async site() {
      site ??= await startSite(browser, software);
      return site;
    },
    async close() {
      site?.close();
      browser.off('disconnected', giveUp);
      await browser.close();
    },
  };
}

/**
 * Starts again on the software adapter that Chromium ships, unless there is none or this is that second run.
 * It takes a new process, as the path to Chromium's Vulkan loader is read only at the start.
 */
function rerunOnSwiftShader() {
  const driver = BROWSER_FOLDERS.map((folder) => join(folder, 'vk_swiftshader_icd.json')).find(existsSync);
  if (!driver || process.env.VK_ICD_FILENAMES === driver) return;
  const libraries = [process.env.LD_LIBRARY_PATH, dirname(driver)].filter(Boolean).join(delimiter);
  const env = { ...process.env, VK_ICD_FILENAMES: driver, LD_LIBRARY_PATH: libraries };
  const args = [...process.execArgv, ...process.argv.slice(1)];
  console.error("Using Chromium's software adapter.");
  process.exit(spawnSync(process.execPath, args, { env, stdio: 'inherit' }).status ?? 1);
}

export async function startNode({ software }) {
  if (software) rerunOnSwiftShader();
  const { create, globals } = await import('webgpu');
  Object.assign(globalThis, globals);
  const gpu = create([]);
  const adapter = await adapterOf(gpu);
  if (!adapter) {
    rerunOnSwiftShader();
    throw new InputError(
      'there is no WebGPU adapter; install a Vulkan driver, or name one in VK_ICD_FILENAMES',
    );
  }
  const host = `Node ${process.versions.node}`;
  return {
    about: { adapter: adapter.name, software: adapter.software, host, processor: processor() },
    run: (name, file) => runCase(gpu, { meshers: {} }, name, file),
    close() {},
  };
}
