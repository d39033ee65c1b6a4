/** Browsers differ in how long a WebGL canvas keeps its picture, which the shared context relies on. */
import { expect, onTestFinished, test } from 'vitest';
import { serveHost } from '../support/host.ts';
import { Desktop } from '../support/other-browsers/desktop.ts';
import { openFirefox } from '../support/other-browsers/firefox.ts';
import { eventually } from '../support/other-browsers/remote-page.ts';
import { openWebKit } from '../support/other-browsers/webkit.ts';

test.each([
  ['Firefox', openFirefox],
  ['WebKit', openWebKit],
])('%s runs and draws embedded boards, flat and in 3D', async (_, openBrowser) => {
  const looks = ['alive="ff0000"', 'alive="00ff00" torus', 'alive="0000ff" torus style="width: 300px"'];
  const host = await serveHost(looks.map((look) => `<torus-life ${look} size="8" paused>OOO</torus-life>`).join(''));
  onTestFinished(host.close);
  const desktop = new Desktop();
  onTestFinished(() => desktop.close());
  await desktop.open();
  const browser = await openBrowser(desktop);
  onTestFinished(browser.close);
  await browser.goTo(host.url);

  const stepAll = async () => {
    await customElements.whenDefined('torus-life');
    const step = (life) => life.step(3).then(async () => [life.generation, await life.population()].join());
    return Promise.all([...document.querySelectorAll('torus-life')].map(step));
  };
  expect(await browser.evaluate(stepAll)).toEqual(['3,3', '3,3', '3,3']);

  const findPrimaries = () =>
    [...document.querySelectorAll('torus-life')].map(({ shadowRoot }) => {
      const canvas = shadowRoot.querySelector('canvas');
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      const found = new Set();
      for (let at = 0; at < data.length; at += 4) {
        const [red, green, blue] = data.subarray(at, at + 3);
        for (const [name, level] of Object.entries({ red, green, blue })) {
          if (2 * level - red - green - blue > 80) found.add(name);
        }
      }
      return shadowRoot.querySelector('.note').hidden ? [...found].join() : 'flat';
    });
  await eventually(() => browser.evaluate(findPrimaries)).toEqual(['red', 'green', 'blue']);
});
