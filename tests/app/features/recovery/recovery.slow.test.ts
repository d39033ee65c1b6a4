import { expect, test } from 'vitest';
import { Bitmap } from '../../../../src/core/bitmap.ts';
import { readPattern } from '../../../../src/formats/read.ts';
import { expectBoard, referenceSoup, SOUP_LINK, untilAutosaved } from '../../../support/history.ts';
import { usePages } from '../../../support/page.ts';

const open = usePages();

/** Loses the context now, or when the page next calls the named WebGL function. */
function loseContext(life, during = null) {
  return life.page.evaluate((name) => {
    const gl = document.querySelector('#board').getContext('webgl2');
    window.contextSwitch = gl.getExtension('WEBGL_lose_context');
    if (!name) return window.contextSwitch.loseContext();
    gl[name] = (...parameters) => {
      delete gl[name];
      window.contextSwitch.loseContext();
      return gl[name](...parameters);
    };
  }, during);
}

async function restoreContext(life) {
  await life.expectNotice('took the GPU away');
  await life.page.evaluate(() => window.contextSwitch.restoreContext());
  await life.expectNotice('so is the board');
}

async function editedSoup() {
  const [life, reference] = await Promise.all([open(SOUP_LINK), referenceSoup()]);
  await life.type('n', 'n');
  await life.clickCell({ x: 8, y: 9 });
  await life.type('n');
  await reference.step(2);
  await reference.write({ x: 8, y: 9 }, Bitmap.fromRows(['O']), 'xor');
  await life.expectStats({ generation: 3 });
  return { life, reference };
}

test('a context lost in mid-run comes back at the same generation, and runs on', async () => {
  const { life, reference } = await editedSoup();
  await life.press('Start');
  await expect.poll(async () => Number(await life.stat('generation')), { timeout: 20_000 }).toBeGreaterThan(10);
  await loseContext(life);
  await life.expectNotice('took the GPU away');
  const generation = Number(await life.stat('generation'));
  await restoreContext(life);
  await expectBoard(life, reference, generation);
  await life.press('Step');
  await expectBoard(life, reference, generation + 1);
});

test('a context lost in mid-save gives no file, and one lost in mid-load leaves the old board', async () => {
  const { life, reference } = await editedSoup();
  const files = [];
  life.page.on('download', (file) => files.push(file));
  await loseContext(life, 'readPixels');
  await life.press('Save');
  await restoreContext(life);
  expect(files).toEqual([]);
  await expectBoard(life, reference, 3);

  await loseContext(life, 'createTexture');
  const [chooser] = await Promise.all([life.page.waitForEvent('filechooser'), life.press('Load')]);
  const buffer = Buffer.from('x = 3, y = 1, rule = B3/S23:T20,20\n3o!');
  await chooser.setFiles({ name: 'blinker.rle', mimeType: 'text/plain', buffer });
  await restoreContext(life);
  await expectBoard(life, reference);
});

test('a board whose context does not come back can be downloaded', async () => {
  const { life, reference } = await editedSoup();
  await reference.step();
  await loseContext(life);
  const { bytes } = await life.download(() => life.press('Download the board'));
  const { generation, population } = await readPattern(new Blob([bytes]));
  expect([generation, population]).toEqual([3, await reference.population()]);
});

test('when the context never returns, the CPU goes on with the board, its past and its view', async () => {
  const { life, reference } = await editedSoup();
  await life.type(']', 'ArrowLeft');
  const { pose } = await life.camera();
  await life.type('3');
  await loseContext(life);
  await life.expectNotice('goes on with the CPU, and the board is back, paused at generation 3');
  expect((await life.camera()).pose).toEqual(pose);
  await life.type('f');
  await expectBoard(life, reference, 3);
  await life.expectOnCpu(reference);

  // A context that comes back now is too late, and disturbs nothing.
  await life.page.evaluate(() => window.contextSwitch.restoreContext());
  await life.press('Undo');
  await expectBoard(life, await referenceSoup(), 2);
  await life.press('Redo');
  await life.press('Step');
  await expectBoard(life, reference, 4);

  await untilAutosaved(life, { generation: 4 });
  await life.reload();
  await expectBoard(life, reference);
  expect(await life.button('Runs on the CPU: see why').count()).toBe(0);
});

test('a context lost before the first board leaves the link to the CPU', async () => {
  const initScript = () => {
    const { uniform1ui } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.uniform1ui = function (location, value) {
      this.getExtension('WEBGL_lose_context')?.loseContext();
      uniform1ui.call(this, location, value);
    };
  };
  const life = await open(SOUP_LINK, { initScript, waitForBoard: false });
  await Promise.all([life.page.waitForEvent('load'), life.press('Go on with the CPU')]);
  await life.ready();
  await life.expectOnCpu(await referenceSoup());
});

test('a driver that computes wrongly is left for the CPU, which computes the board again', async () => {
  const dropHighBitsOfUniforms = () => {
    const { uniform1ui } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.uniform1ui = function (location, value) {
      uniform1ui.call(this, location, value & 0xffff);
    };
  };
  const [life, reference] = await Promise.all([
    open(`${SOUP_LINK}&generation=30`, { initScript: dropHighBitsOfUniforms }),
    referenceSoup(),
  ]);
  await life.expectNotice(/This graphics driver computes wrongly.*computed the board again/);
  await expectBoard(life, reference, 30);
  await life.expectOnCpu(reference);

  // The next visit tests the driver before it gives it a board.
  await untilAutosaved(life, { generation: 30, population: await reference.population() });
  await life.reload();
  await life.expectNotice(/computes wrongly.*Torus Life runs on the CPU/);
  await expectBoard(life, reference);
});
