import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { canInstallPackages, findProgram, installPackages } from './browsers/installing.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  'C:\\Program Files (x86)\\Google\\Chrome\\Application\\chrome.exe',
  '/opt/google/chrome/chrome',
];

const installedBrowser = () => findProgram(NAMES, USUAL_PLACES);

function installBrowser() {
  if (canInstallPackages()) {
    installPackages('chromium');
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
