import { byId, el } from '../widgets/dom.ts';

type Trouble = 'no-api' | 'no-adapter' | 'given-up';

const CHROMIUM_ON_LINUX =
  'On Linux, turn on chrome://flags/#enable-unsafe-webgpu and #enable-vulkan, and restart the browser.';
const DRIVER = 'Update the graphics driver. On Linux it must be one with Vulkan.';
const APPLE = [
  'Update to Safari 26 or later. On an iPhone or an iPad, every browser needs iOS or iPadOS 26.',
];

/** The first whose name fits: Chromium and its kin also call themselves Safari, and on iOS all are Safari within. */
const BROWSERS = [
  {
    name: /Firefox\//,
    'no-api': [
      'Update Firefox, which has WebGPU on Windows from version 141.',
      'Where it is still off, as on Linux and in the ESR, set dom.webgpu.enabled to true in about:config, and reload.',
    ],
    'no-adapter': [
      'Turn on hardware acceleration in Settings → General → Performance.',
      DRIVER,
      'If about:support says that WebGPU is blocked, set gfx.webgpu.ignore-blocklist to true in about:config, and restart Firefox.',
    ],
  },
  {
    name: /Chrome\//,
    'no-api': ['Update the browser: Chrome and Edge have WebGPU from version 113.', CHROMIUM_ON_LINUX],
    'no-adapter': ['Turn on graphics acceleration in Settings → System.', DRIVER, CHROMIUM_ON_LINUX],
  },
  { name: /Safari\//, 'no-api': [...APPLE, 'Turn Lockdown Mode off for this site.'], 'no-adapter': APPLE },
];
const ANY_BROWSER = 'Or use another browser: a current Chrome, Edge, Firefox or Safari.';

export function adviceFor(trouble: Trouble, userAgent: string, secure: boolean) {
  if (trouble === 'given-up') {
    const steps = [
      'Save your layout from the File menu.',
      'Close other graphics-heavy tabs, and reload the page.',
    ];
    return { title: 'The graphics device keeps failing', steps };
  }
  const title = trouble === 'no-api' ? 'Hoverline needs WebGPU' : 'WebGPU found no graphics device';
  const insecure = 'Browsers offer it only on https:// and localhost addresses: open the page from one.';
  const own = BROWSERS.find(({ name }) => name.test(userAgent))?.[trouble] ?? ['Update the browser.'];
  return { title, steps: secure ? [...own, ANY_BROWSER] : [insecure] };
}

export function showAdvice(trouble: Trouble): void {
  const { title, steps } = adviceFor(trouble, navigator.userAgent, window.isSecureContext);
  const card = el(
    'div',
    'card',
    el('h1', {}, title),
    el('ul', {}, ...steps.map((step) => el('li', {}, step))),
    el('p', 'quiet', 'The command line needs no graphics: run ', el('code', {}, 'hoverline --help'), '.'),
  );
  byId('view').append(el('div', { id: 'gpu-trouble', role: 'alert' }, card));
}
