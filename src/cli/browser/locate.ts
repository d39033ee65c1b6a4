/**
 * Finds an installed browser. No library does it as the command promises: chrome-launcher knows neither Edge nor Brave
 * and takes another browser when CHROME_PATH is wrong, and @puppeteer/browsers finds only Google Chrome.
 */
import { accessSync, constants, existsSync, readdirSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { DeviceError } from '../../core/errors.ts';
import { type Machine, thisMachine } from './machine.ts';

const COMMANDS = [
  'chromium',
  'google-chrome-stable',
  'google-chrome',
  'chrome',
  'chromium-browser',
  'microsoft-edge-stable',
  'microsoft-edge',
  'msedge',
  'brave-browser',
  'brave',
];

const LINUX_PLACES = [
  '/usr/bin/chromium',
  '/opt/google/chrome/chrome',
  '/usr/bin/chromium-browser',
  '/opt/microsoft/msedge/msedge',
  '/opt/brave.com/brave/brave',
  '/snap/bin/chromium',
];

const MAC_APPLICATIONS = ['Google Chrome', 'Chromium', 'Microsoft Edge', 'Brave Browser'];

const WINDOWS_PROGRAMS = [
  'Google/Chrome/Application/chrome.exe',
  'Chromium/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
  'BraveSoftware/Brave-Browser/Application/brave.exe',
];

/** The program inside one of Playwright's downloads, whose folders are named after the processor. */
const PLAYWRIGHT_PROGRAMS = ['chrome', 'chrome.exe', macProgram('Google Chrome for Testing'), macProgram('Chromium')];

/** The path of a Chromium-family browser, or undefined if there is none. A wrong `CHROME_PATH` is an error. */
export function findBrowser(machine: Machine = thisMachine()): string | undefined {
  const chosen = machine.env.CHROME_PATH;
  if (!chosen) {
    const commands = COMMANDS.flatMap((command) => placesOnPath(command, machine));
    return [...commands, ...usualPlaces(machine), ...playwrightPlaces(machine)].find(isProgram);
  }
  const found = [chosen, ...placesOnPath(chosen, machine)].find(isProgram);
  if (!found) throw new DeviceError(`CHROME_PATH is set to ${chosen}, which is not a program.`);
  return found;
}

function placesOnPath(command: string, { platform, env }: Machine): string[] {
  const folders = (env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, platform === 'win32' ? `${command}.exe` : command));
}

function usualPlaces({ platform, env, home }: Machine): string[] {
  if (platform === 'darwin') {
    return inEach(['/Applications', join(home, 'Applications')], MAC_APPLICATIONS.map(macProgram));
  }
  if (platform === 'win32') {
    return inEach([env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA], WINDOWS_PROGRAMS);
  }
  return LINUX_PLACES;
}

/** What `playwright install chromium` has downloaded, newest first. */
function playwrightPlaces(machine: Machine): string[] {
  const cache = machine.env.PLAYWRIGHT_BROWSERS_PATH || join(cacheFolder(machine), 'ms-playwright');
  const downloads = entriesOf(cache, /^chromium-\d+$/).sort((a, b) => b.localeCompare(a, 'en', { numeric: true }));
  return downloads.flatMap((download) => inEach(entriesOf(download, /^chrome-/), PLAYWRIGHT_PROGRAMS));
}

function cacheFolder({ platform, env, home }: Machine): string {
  if (platform === 'darwin') return join(home, 'Library/Caches');
  if (platform === 'win32') return env.LOCALAPPDATA || join(home, 'AppData/Local');
  return env.XDG_CACHE_HOME || join(home, '.cache');
}

function macProgram(application: string): string {
  return `${application}.app/Contents/MacOS/${application}`;
}

function inEach(folders: readonly (string | undefined)[], programs: readonly string[]): string[] {
  return programs.flatMap((program) => folders.flatMap((folder) => (folder ? [join(folder, program)] : [])));
}

function entriesOf(folder: string, names: RegExp): string[] {
  const entries = existsSync(folder) ? readdirSync(folder) : [];
  return entries.filter((name) => names.test(name)).map((name) => join(folder, name));
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
