import { join } from 'node:path';
import { launch } from 'puppeteer-core';
import { type Desktop, leashed, WINDOW } from './desktop.ts';
import { PATIENCE_MS, type RemoteBrowser } from './remote-browser.ts';

const CHOSEN_FOLDER = 2;

export async function openFirefox({ env, home }: Desktop): Promise<RemoteBrowser> {
  const size = [`--width=${WINDOW.width}`, `--height=${WINDOW.height}`];
  const browser = await launch({
    browser: 'firefox',
    executablePath: '/bin/sh',
    ignoreDefaultArgs: true,
    args: [...leashed('firefox-esr'), '--profile', join(home, 'profile'), ...size],
    env,
    defaultViewport: null,
    timeout: PATIENCE_MS,
    extraPrefsFirefox: {
      'browser.download.folderList': CHOSEN_FOLDER,
      'browser.download.dir': home,
      // The panel would take the next click.
      'browser.download.alwaysOpenPanel': false,
    },
  });
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  return {
    goTo: (url) => page.goto(url),
    reload: () => page.reload(),
    evaluate: (script, ...args) => page.evaluate(script, ...args),
    click: ({ x, y }) => page.mouse.click(x, y),
    async retype(text) {
      await page.keyboard.down('Control');
      await page.keyboard.press('a');
      await page.keyboard.up('Control');
      await page.keyboard.type(text);
    },
    chooseFile: async (path) => (await page.$('input[type=file]')).uploadFile(path),
    screenshot: () => page.screenshot(),
    close: () => browser.close(),
  };
}
