import { Builder, By, Key } from 'selenium-webdriver';
import { waitForServer } from 'selenium-webdriver/http/util.js';
import { findFreePort } from 'selenium-webdriver/net/portprober.js';
import { type Desktop, WINDOW } from './desktop.ts';
import { PATIENCE_MS, type RemoteBrowser } from './remote-browser.ts';

/** WebKitGTK's MiniBrowser, which has Safari's engine. */
export async function openWebKit(desktop: Desktop): Promise<RemoteBrowser> {
  const port = await findFreePort('127.0.0.1');
  const server = `http://127.0.0.1:${port}`;
  const { failure } = desktop.start('WebKitWebDriver', ['--host=127.0.0.1', `--port=${port}`]);
  await Promise.race([waitForServer(server, PATIENCE_MS), failure]);
  const driver = await new Builder()
    .disableEnvironmentOverrides()
    .usingServer(server)
    .withCapabilities({ browserName: 'MiniBrowser', timeouts: { script: PATIENCE_MS } })
    .build();
  await driver.manage().window().setRect(WINDOW);
  return {
    goTo: (url) => driver.get(url),
    reload: () => driver.navigate().refresh(),
    evaluate: (script, ...args) => driver.executeScript(script, ...args),
    click: ({ x, y }) => driver.actions().move({ x, y, duration: 0 }).click().perform(),
    retype: (text) => driver.actions().keyDown(Key.CONTROL).sendKeys('a').keyUp(Key.CONTROL).sendKeys(text).perform(),
    chooseFile: (path) => driver.findElement(By.css('input[type=file]')).sendKeys(path),
    screenshot: async () => Buffer.from(await driver.takeScreenshot(), 'base64'),
    close: () => driver.quit(),
  };
}
