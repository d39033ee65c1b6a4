import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findBrowser } from '../../../src/cli/browser/locate.ts';
import { DeviceError } from '../../../src/core/errors.ts';
import { temporaryFolder } from '../../support/command.ts';

function install(home, path) {
  const program = join(home, path);
  mkdirSync(dirname(program), { recursive: true });
  writeFileSync(program, '', { mode: 0o755 });
  return program;
}

describe('finding a browser', () => {
  test('CHROME_PATH wins over PATH, and may name a command on it', () => {
    const home = temporaryFolder();
    const onPath = install(home, 'bin/google-chrome');
    const chosen = install(home, 'bin/my-browser');
    const find = (env) => findBrowser({ platform: 'linux', home, env: { PATH: join(home, 'bin'), ...env } });
    expect(find({})).toBe(onPath);
    expect(find({ CHROME_PATH: chosen })).toBe(chosen);
    expect(find({ CHROME_PATH: 'my-browser' })).toBe(chosen);
  });

  test('a CHROME_PATH that is missing or a folder is an error, not a reason to take another browser', () => {
    const home = temporaryFolder();
    install(home, 'chromium');
    for (const CHROME_PATH of [join(home, 'nothing'), home]) {
      expect(() => findBrowser({ platform: 'linux', home, env: { PATH: home, CHROME_PATH } })).toThrow(DeviceError);
    }
  });

  test("on Windows it looks among the programs, then in Playwright's newest download", () => {
    const home = temporaryFolder();
    const find = () => findBrowser({ platform: 'win32', home, env: { LOCALAPPDATA: home, PROGRAMFILES: home } });
    expect(find()).toBeUndefined();
    install(home, 'ms-playwright/chromium-999/chrome-win/chrome.exe');
    const newest = install(home, 'ms-playwright/chromium-1200/chrome-win64/chrome.exe');
    expect(find()).toBe(newest);
    const edge = install(home, 'Microsoft/Edge/Application/msedge.exe');
    expect(find()).toBe(edge);
  });

  test('on macOS it looks among the applications', () => {
    const home = temporaryFolder();
    install(home, 'Applications/Google Chrome.app/Contents/MacOS/Google Chrome');
    expect(findBrowser({ platform: 'darwin', home, env: {} })).toMatch(/Contents.MacOS.Google Chrome$/);
  });
});
