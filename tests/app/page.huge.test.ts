import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runForJson, temporaryFolder } from '../support/command.ts';
import { measure, SIDE } from '../support/measure.ts';
import { DESKTOP, usePages } from '../support/page.ts';

const LONG = 900_000;

/** In the page: times each key from its press until the screen shows the answer. */
function installStopwatch() {
  let pressedAt = 0;
  let onDraw = null;
  addEventListener('keydown', (event) => (pressedAt = event.timeStamp), true);
  const afterPaint = (resolve) => requestAnimationFrame(() => resolve(performance.now() - pressedAt));

  const { drawArrays } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.drawArrays = function (...parameters) {
    drawArrays.apply(this, parameters);
    if (pressedAt && this.getParameter(this.FRAMEBUFFER_BINDING) === null) onDraw?.(this);
  };
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (...parameters) {
    putImageData.apply(this, parameters);
    if (pressedAt && this.canvas.id === 'board-2d') onDraw?.(null);
  };
  window.timeNextFrame = () =>
    new Promise((resolve) => {
      pressedAt = 0;
      onDraw = (gl) => {
        onDraw = null;
        if (!gl) return afterPaint(resolve);
        const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
        const isDone = () => gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.SIGNALED;
        const poll = () => (isDone() ? afterPaint(resolve) : setTimeout(poll, 2));
        poll();
      };
    });
  window.timeUntilGone = (pattern) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if ([...document.querySelectorAll('button')].some((button) => button.textContent === pattern)) return;
        observer.disconnect();
        afterPaint(resolve);
      });
      observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    });
}

async function delayOf(page, key, stopwatch) {
  await page.evaluate(`void (window.delay = ${stopwatch})`);
  await page.keyboard.press(key);
  return page.evaluate('window.delay');
}

function report(label, delays) {
  const sorted = delays.map(Math.round).toSorted((a, b) => a - b);
  console.info(`${label}: median ${sorted[sorted.length >> 1]} ms, worst ${sorted.at(-1)} ms, of ${sorted.length}`);
}

describe.each([
  ['GPU', []],
  ['CPU', ['--disable-3d-apis', '--disable-gpu']],
])('on the %s', (_, flags) => {
  const open = usePages(flags);
  test('the page runs, answers, takes an edit, saves and loads', () => visit(open));
});

async function visit(open) {
  const fragment = `size=${SIDE}&density=1/2&seed=1&paused`;
  const life = await open(fragment, { ...DESKTOP, initScript: installStopwatch, waitForBoard: false });
  const { page } = life;
  page.setDefaultTimeout(LONG);
  const counted = async () => {
    await page.waitForFunction(() => /^\d+$/.test(document.querySelector('[data-stat="population"]').textContent));
    return Number(await life.stat('population'));
  };
  const goAhead = () => page.getByRole('dialog').locator('button.primary').click();
  if (SIDE > 32_768) await goAhead();
  await measure('Randomize and count', () => life.ready().then(counted));

  await life.press('Start');
  const delays = { pan: [], zoom: [], pause: [] };
  for (let zoomStep = 0; zoomStep < 20; zoomStep++) {
    await page.waitForTimeout(300);
    delays.pan.push(await delayOf(page, 'ArrowRight', 'timeNextFrame()'));
    await page.waitForTimeout(300);
    delays.zoom.push(await delayOf(page, ']', 'timeNextFrame()'));
  }
  console.info(`Generations a second: ${await life.stat('speed')}`);
  for (let round = 0; round < 6; round++) {
    if (round > 0) await life.press('Start');
    await page.waitForTimeout(1000 + 170 * round);
    delays.pause.push(await delayOf(page, 'Space', 'timeUntilGone("Pause")'));
  }
  for (const [label, values] of Object.entries(delays)) report(`Key to screen, ${label}`, values);

  const before = await counted();
  await page.mouse.move(300, 300);
  while ((await life.camera()).cellSize < 8) await page.keyboard.press(']');
  await life.clickCell((await life.camera()).cellAt({ x: 300, y: 300 }));
  await expect.poll(async () => Math.abs((await counted()) - before), { timeout: LONG }).toBe(1);
  const [generation, population] = [Number(await life.stat('generation')), await counted()];

  const cancels = [];
  for (let round = 0; round < 3; round++) {
    await life.press('Save');
    await life.button('Cancel').waitFor();
    cancels.push(await delayOf(page, 'Escape', 'timeUntilGone("Cancel")'));
  }
  report('Key to screen, cancelling a save', cancels);

  const file = join(temporaryFolder(), 'board.json');
  await measure('Save', async () => {
    const [download] = await Promise.all([page.waitForEvent('download'), life.press('Save')]);
    await download.saveAs(file);
  });
  await life.press('Clear');
  await expect.poll(counted, { timeout: LONG }).toBe(0);
  await page.addLocatorHandler(page.getByRole('dialog'), goAhead);
  await measure('Load', async () => {
    await page.locator('input[type=file]').setInputFiles(file);
    await expect
      .poll(() => life.button('Step').hover().then(counted), { timeout: LONG, interval: 500 })
      .toBe(population);
  });
  expect(await runForJson(['run', file])).toMatchObject({ generation, population });
}
