import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  'C:\\Program Files (x86)\\Google\\Chrome\\Application\\chrome.exe',
  '/opt/google/chrome/chrome',
];

function installedBrowser() {
  const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((dir) => NAMES.map((n) => join(dir, n)));
  return [...onPath, ...USUAL_PLACES].find((path) => existsSync(path));
}

function installBrowser() {
  if (process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    execSync('apt-get update && apt-get install -y chromium', { stdio: 'inherit', env });
    return installedBrowser();
  }
  return execSync('npx puppeteer browsers install chrome --format {{path}}', { encoding: 'utf8' }).trim();
}

/** The path of Chrome or Chromium, installed first if need be. */
export function findBrowser() {
  const advice = 'Install Chrome or Chromium, or set HOVERLINE_BROWSER to its path.';
  let path;
  try {
    path = process.env.HOVERLINE_BROWSER ?? installedBrowser() ?? installBrowser();
  } catch (cause) {
    throw new Error(`No browser was found, and none could be installed. ${advice}`, { cause });
  }
  if (!path || !existsSync(path)) throw new Error(`There is no browser at "${path}". ${advice}`);
  return path;
}

/** Vitest's global set-up: install once, before any test file starts. */
export function setup() {
  process.env.HOVERLINE_BROWSER = findBrowser();
}
