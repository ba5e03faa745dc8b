// Firefox on Mesa's software adapter, lavapipe: another script engine, shader compiler and driver than Chromium's.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import puppeteer from 'puppeteer';
import { canInstallPackages, findProgram, installPackages } from './installing.js';

const PACKAGES = ['firefox-esr', 'mesa-vulkan-drivers', 'libvulkan1'];
const DRIVERS = '/usr/share/vulkan/icd.d';

function installed() {
  const browser = process.env.HOVERLINE_FIREFOX ?? findProgram(['firefox-esr', 'firefox']);
  // There is one for each architecture, and the loader passes over those that do not fit.
  const drivers = (existsSync(DRIVERS) ? readdirSync(DRIVERS) : [])
    .filter((name) => name.startsWith('lvp_icd'))
    .map((name) => join(DRIVERS, name));
  return browser && drivers.length > 0 ? { browser, drivers: drivers.join(':') } : null;
}

/** What is missing, where it cannot be installed either. */
export const lackOfFirefox = () =>
  installed() || canInstallPackages() ? null : `The Firefox tests need Linux with ${PACKAGES.join(', ')}.`;

/** Vitest's global set-up: install once, before any test file starts. */
export function setup() {
  if (!installed() && canInstallPackages()) installPackages('--no-install-recommends', ...PACKAGES);
  if (!installed()) throw new Error(lackOfFirefox() ?? `${PACKAGES.join(', ')} could not be installed.`);
}

export function launchFirefox({ preferences, ...options } = {}) {
  const { browser, drivers } = installed();
  return puppeteer.launch({
    browser: 'firefox',
    executablePath: browser,
    defaultViewport: { width: 1280, height: 720 },
    timeout: 120_000,
    protocolTimeout: 600_000,
    // With no other driver, a machine that has a GPU gets the same adapter.
    env: { ...process.env, VK_ICD_FILENAMES: drivers, VK_DRIVER_FILES: drivers },
    extraPrefsFirefox: { 'dom.webgpu.enabled': true, 'gfx.webgpu.ignore-blocklist': true, ...preferences },
    ...options,
  });
}
