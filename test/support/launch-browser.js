import puppeteer from 'puppeteer';
import { findBrowser } from './find-browser.js';

// With --enable-unsafe-webgpu alone, a machine without a GPU loses the device at the first frame.
const SOFTWARE_GPU = [
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-angle=swiftshader',
  '--use-webgpu-adapter=swiftshader',
];
const QUIET = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
];

/** Headless Chromium with WebGPU, by default on the software adapter so that every machine agrees. */
export function launchBrowser({ software = true, args = [], ...options } = {}) {
  return puppeteer.launch({
    executablePath: findBrowser(),
    defaultViewport: { width: 1280, height: 720 },
    protocolTimeout: 600_000,
    args: [
      '--enable-unsafe-webgpu',
      ...(software ? SOFTWARE_GPU : []),
      ...QUIET,
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      ...args,
    ],
    ...options,
  });
}
