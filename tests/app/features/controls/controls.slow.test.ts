import { expect, test } from 'vitest';
import { eventually, listLiveCells, usePages } from '../../../support/page.ts';
import { expectSoup, referenceSoup } from '../../reference.ts';

const open = usePages();
const SOUP = { width: 37, height: 29, seed: 5 };
const SOUP_LINK = 'size=37x29&seed=5&paused';

test('Space and Enter run and pause without pressing the button last clicked, and sleep in a field', async () => {
  const life = await open(SOUP_LINK);
  const { keyboard } = life.page;
  await life.control('Iterations').fill('2');
  await keyboard.press('n');
  await keyboard.press('Backspace');
  await life.press('Step');
  await life.expectStats({ generation: 1 });
  for (const [key, generation] of [
    ['Space', 3],
    ['Enter', 5],
  ]) {
    await keyboard.press(key);
    await life.expectStats({ generation });
    await life.button('Start').waitFor();
  }
  // A button that was reached by the keyboard is pressed by it.
  await life.control('Iterations').press('Shift+Tab');
  await keyboard.press('Space');
  await expectSoup(life, { ...SOUP, generations: 6 });
});

test('the speed goes from one generation a second to the most, by keys and slider, and is remembered', async () => {
  const life = await open(SOUP_LINK);
  const slider = life.page.getByRole('slider', { name: 'Speed' });
  const speed = () => slider.getAttribute('aria-valuetext');
  await life.page.keyboard.press('+');
  expect(await speed()).toBe('120/s');
  await life.page.keyboard.press('-');
  await life.page.keyboard.press('-');
  expect(await speed()).toBe('30/s');
  await slider.press('Home');
  expect(await speed()).toBe('1/s');
  const track = await slider.boundingBox();
  await life.page.mouse.click(track.x + track.width - 1, track.y + track.height / 2);
  expect(await speed()).toBe('2³⁰/frame');

  await life.reload();
  expect(await speed()).toBe('Max');
  await life.control('Iterations').fill('500');
  await life.press('Start');
  await expectSoup(life, { ...SOUP, generations: 500 });
});

test('Randomize takes the size, rule, density and seed just typed; Clear empties the board', async () => {
  const life = await open();
  await life.openFolder('Board');
  await life.control('Rule').fill('23/36');
  await life.control('Width').fill('45');
  await life.control('Density').fill('25%');
  await life.control('Seed').fill('99');
  await life.press('Randomize');
  const recipe = { width: 45, height: 30, density: 0.25, seed: 99, rule: 'B36/S23' };
  await life.press('Step');
  await expectSoup(life, { ...recipe, generations: 1 });
  expect(await life.control('Preset').locator('option:checked').textContent()).toBe('HighLife');

  await life.control('Preset').selectOption('Day & Night');
  await life.press('1/2');
  await life.control('Seed').fill('');
  await life.press('Randomize');
  const note = await life.page.getByText('This soup: density 1/2').textContent();
  await life.press('Step');
  const seed = Number(/seed (\d+)/.exec(note)[1]);
  await expectSoup(life, { ...recipe, density: 0.5, seed, rule: 'B3678/S34678', generations: 1 });
  expect(await life.control('Rule').inputValue()).toBe('B3678/S34678');

  await life.press('Clear');
  await life.expectStats({ generation: 0, population: 0, size: '45×30', rule: 'B3678/S34678' });
});

test('bad text is refused with its cause, and the board stays', async () => {
  const life = await open(SOUP_LINK);
  await life.openFolder('Board');
  for (const [field, text, button, message] of [
    ['Iterations', 'ten', 'Start', 'Iterations must be a whole number, not "ten"'],
    ['Iterations', '-1', 'Start', '0 or more, not -1'],
    ['Width', '0', 'Resize', '1 or more, not 0'],
    ['Width', '1e30', 'Resize', 'from 1 to 1,048,576'],
    ['Height', '2.5', 'Randomize', 'not 2.5'],
    ['Width', '2000000', 'Resize', 'past the limit of 1,048,576'],
    ['Density', '1.5', 'Randomize', 'from 0 to 1'],
    ['Seed', '<b>', 'Randomize', 'not "<b>"'],
    ['Rule', 'B9/S23', 'Step', '9'],
  ]) {
    await life.control(field).fill(text);
    await life.press(button);
    await life.expectNotice(message);
    expect(await life.control(field).inputValue()).toBe(text);
    await life.control(field).fill({ Width: '37', Height: '29', Rule: 'B3/S23' }[field] ?? '1');
  }
  await expectSoup(life, SOUP);
});

test('a resize shows its memory first, keeps the cells that fit, and asks before dropping any', async () => {
  const life = await open(SOUP_LINK);
  const { cells } = await referenceSoup(SOUP);
  const memory = () => life.page.locator('.panel-readout', { hasText: 'GPU memory' }).textContent();
  await life.openFolder('Board');
  await life.control('Size').selectOption('65,536×65,536');
  expect(await memory()).toMatch(/1(\.\d+)? GiB/);
  await life.control('Width').fill('1,000,000');
  await life.control('Width').press('Enter');
  await life.expectNotice(/1,000,000×65,536 board .* past the limit/);

  await life.control('Size').selectOption('64×64');
  await life.press('Resize');
  await life.expectStats({ size: '64×64' });
  expect(await life.liveCells()).toEqual(listLiveCells(cells));

  const kept = cells.crop({ x: 0, y: 0, width: 30, height: 30 });
  for (const [answer, size, left] of [
    ['Cancel', '64×64', cells],
    ['Resize and drop', '30×30', kept],
  ]) {
    await life.control('Size').selectOption('30×30');
    await life.press('Resize');
    await life.page.getByText(`Drop ${cells.population() - kept.population()} live cells?`).waitFor();
    await life.answer(answer);
    await life.expectStats({ size });
    expect(await life.liveCells()).toEqual(listLiveCells(left));
  }
});

test('Esc pauses, then offers to quit; Quit frees the GPU and offers a way back', async () => {
  const life = await open('size=30x30&seed=1', {
    initScript: () => {
      const gl = WebGL2RenderingContext.prototype;
      const { createTexture, deleteTexture } = gl;
      window.textures = new Set();
      gl.createTexture = function () {
        const texture = createTexture.call(this);
        textures.add(texture);
        return texture;
      };
      gl.deleteTexture = function (texture) {
        textures.delete(texture);
        deleteTexture.call(this, texture);
      };
    },
  });
  const textures = () => life.page.evaluate(() => textures.size);
  await life.button('Pause').waitFor();
  await life.page.keyboard.press('Escape');
  await life.button('Start').waitFor();
  await life.page.keyboard.press('Escape');
  await life.answer('Cancel');
  expect(await textures()).toBeGreaterThan(0);

  await life.press('Quit');
  await life.page.getByRole('heading', { name: 'Torus Life is closed' }).waitFor();
  await eventually(textures).toBe(0);
  await life.press('Go back');
  await life.expectStats({ size: '30×30' });
});

test('a paused page asks for no frames and sets no timers', async () => {
  const life = await open(SOUP_LINK, {
    initScript: () => {
      window.wakings = 0;
      for (const name of ['requestAnimationFrame', 'setTimeout', 'setInterval']) {
        const schedule = window[name];
        const counted = (callback) => (time) => {
          wakings++;
          callback(time);
        };
        window[name] = (callback, delay) => schedule(counted(callback), delay);
      }
    },
  });
  await life.press('Step');
  await life.expectStats({ generation: 1 });
  const wakingsInAWhile = async () => {
    const before = await life.page.evaluate(() => wakings);
    await new Promise((resolve) => setTimeout(resolve, 1100));
    return (await life.page.evaluate(() => wakings)) - before;
  };
  await eventually(wakingsInAWhile).toBe(0);
});
