import { gzipSync } from 'node:zlib';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { wholeRect } from '../../src/core/geometry.ts';
import { THEMES } from '../../src/core/themes.ts';
import { createReferenceEngine } from '../../src/engines/reference/engine.ts';
import { embedExample, useHosts } from '../support/host.ts';
import { eventually, PHONE } from '../support/page.ts';

const open = useHosts();

const GLIDER = 'x = 3, y = 3\nbo$2bo$3o!';
const SOUP = 'size="40x30" density="0.4" seed="7"';
const TALL = '<div style="height: 3000px"></div>';

const tag = (attributes = '', text = '') => `<torus-life ${attributes}>${text}</torus-life>`;
const generationOf = (board) => board.evaluate((life) => life.generation);
const pictureOf = (board) => board.locator('canvas').evaluate((canvas) => canvas.toDataURL());
const outcomes = (boards) =>
  boards.evaluateAll((all) => Promise.all(all.map((life) => life.population().catch((error) => error.message))));
const frames = (page, count) =>
  page.evaluate(async (left) => {
    while (left-- > 0) await new Promise(requestAnimationFrame);
  }, count);

async function soupAt(generation, size = { width: 40, height: 30 }, seed = 7) {
  const engine = await createReferenceEngine(size);
  await engine.randomize({ density: 0.4, seed });
  await engine.step(generation);
  return engine;
}

/** Waits until the canvas shows the cells of `engine`, fitted whole, in the theme's colours. */
async function expectCells(board, engine, theme = THEMES.dark) {
  const read = (canvas, { width, height, alive }) => {
    const side = Math.floor(0.94 * Math.min(canvas.width / width, canvas.height / height));
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    const place = (cell, cells, pixels) => Math.floor(pixels / 2 + (cell + 0.5 - cells / 2) * side);
    const isAlive = (x, y) => {
      const at = 4 * (place(y, height, canvas.height) * canvas.width + place(x, width, canvas.width));
      return alive.every((channel, index) => Math.abs(data[at + index] - channel) < 8);
    };
    const row = (y) => Array.from({ length: width }, (_, x) => (isAlive(x, y) ? 'O' : '.')).join('');
    return side > 0 && Array.from({ length: height }, (_, y) => row(y));
  };
  const rows = (await engine.read(wholeRect(engine))).toRows();
  const given = { width: engine.width, height: engine.height, alive: theme.alive };
  await eventually(() => board.locator('canvas').evaluate(read, given)).toEqual(rows);
}

/** Counts the WebGL contexts in `window.contexts`. */
function noteContexts() {
  const { getContext } = HTMLCanvasElement.prototype;
  window.contexts = [];
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    const context = getContext.call(this, kind, options);
    if (kind === 'webgl2') window.contexts.push(context);
    return context;
  };
}

test("the manual's example does what it says, loads little, and passes axe", async () => {
  const example = embedExample('html');
  const { life, boards, fetched, logged } = await open(example, { loadsScript: false });
  await eventually(() => logged).toEqual([/→ (.*)/.exec(example)[1]]);
  await eventually(() => generationOf(boards)).toBeGreaterThan(6);
  const scripts = await Promise.all(fetched.slice(1).map((response) => response.body()));
  expect(scripts).toHaveLength(3);
  expect(gzipSync(Buffer.concat(scripts)).length).toBeLessThan(110_000);
  expect(scripts.join()).not.toMatch(/tweakpane/i);
  expect(await boards.boundingBox()).toMatchObject({ width: 480, height: 360 });
  expect(await life.violations()).toEqual([]);
});

test('text and src may be in any format, and calls take effect in order', async () => {
  const files = { 'glider.gz': gzipSync(GLIDER), 'row.pbm': 'P1\n3 2\n1 1 1\n0 0 1\n' };
  const body = [
    tag('paused', '\n    !Name: Blinker\n    OOO\n  '),
    tag('paused', '#Life 1.06\n0 0\n1 0'),
    tag('paused', 'xs6_696'),
    tag('paused src="glider.gz"', 'Your browser shows no board.'),
    tag('paused src="row.pbm"'),
    tag('paused size="9x9" cells="7o"'),
    tag('paused rule="B/S" generation="1"', GLIDER),
    tag(`paused ${SOUP} generation="9"`),
  ];
  const { boards } = await open(body.join(''), { files });
  expect(await outcomes(boards)).toEqual([3, 2, 6, 5, 4, 7, 0, await (await soupAt(9)).population()]);
  const calls = (life) => Promise.all([life.step(1500), life.step(), life.play(), life.pause(), life.population()]);
  const population = (await boards.last().evaluate(calls)).at(-1);
  const reached = await soupAt(await generationOf(boards.last()));
  expect(reached.generation).toBeGreaterThanOrEqual(1510);
  expect(population).toBe(await reached.population());
  await expectCells(boards.last(), reached);
  await expect(boards.last().evaluate((life) => life.step(-1))).rejects.toThrow('The number of generations');
  await boards.nth(3).evaluate((life) => life.step(1e9));
  expect([await generationOf(boards.nth(3)), (await outcomes(boards))[3]]).toEqual([1e9, 5]);
});

test('a script that comes before the end of the text waits for it', async () => {
  const { boards, logged } = await open(['<torus-life paused>x = 3, y = 3\nbo$2', 'bo$3o!</torus-life>']);
  expect([await outcomes(boards), logged]).toEqual([[5], []]);
});

test('what is bad shows its error in place, as text, until it is mended', async () => {
  const cases = [
    [tag('', 'x = 3, y = 3\nb?!'), /line 2/i],
    [tag('theme="<img src=x>"'), /no theme called "<img src=x>"/],
    [tag('src="none.rle"'), /"none.rle" could not be fetched: the server says 404/],
    [tag('size="2x2"', GLIDER), /does not fit/],
    [tag('seed="1"', GLIDER), /both a pattern and "seed"/],
    [tag('size="500000x500000"'), /past the .*limit/],
  ];
  const { life, boards } = await open(cases.map(([html]) => html).join(''));
  for (const [index, [, message]] of cases.entries()) {
    await eventually(() => boards.nth(index).getByRole('alert').textContent()).toMatch(message);
    await expect(boards.nth(index).evaluate((life) => life.ready)).rejects.toThrow(message);
  }
  expect(life.errors.splice(0)).toEqual([expect.stringContaining('404')]);
  expect(await life.violations()).toEqual([]);
  const mend = (life, text) => Object.assign(life, { textContent: text }).population();
  expect(await boards.first().evaluate(mend, GLIDER)).toBe(5);
  expect(await boards.first().getByRole('alert').count()).toBe(0);
});

test('a huge size or generation waits to be asked for, and can be cancelled', async () => {
  const { life, boards } = await open(tag('size="2048x2048" generation="1000000000"') + tag('size="40000x40000"'));
  await boards.getByText('40,000×40,000 board takes').waitFor();
  await boards.getByText('run for 1,000,000,000 generations').waitFor();
  expect(await life.violations()).toEqual([]);
  await life.button('Open').first().click();
  await life.press('Cancel');
  await boards.first().evaluate((life) => life.ready);
  await life.button('Play').waitFor();
  expect(await generationOf(boards.first())).toBeLessThan(1e9);
});

test('it follows its attributes, and goes on after being moved or put back', async () => {
  const { life, page, boards } = await open(tag(`${SOUP} paused`));
  const set = (name, value) =>
    boards.evaluate((life, given) => life.setAttribute(...given) ?? life.ready, [name, value]);
  await boards.evaluate((life) => life.step(5));
  await set('theme', 'purple');
  await expectCells(boards, await soupAt(5), THEMES.purple);
  await expect(set('theme', 'plaid')).rejects.toThrow('no theme');
  await set('theme', 'dark');
  await boards.evaluate(async (life) => {
    document.body.prepend(life);
    await life.step();
    life.remove();
    await new Promise(requestAnimationFrame);
    await life.step();
    await new Promise(requestAnimationFrame);
    document.body.append(life);
  });
  await expectCells(boards, await soupAt(7));
  expect(await generationOf(boards)).toBe(7);
  await set('seed', '8');
  await expectCells(boards, await soupAt(0, undefined, 8));
  await boards.evaluate((life) => life.removeAttribute('paused'));
  await life.button('Pause').waitFor();
  await set('controls', 'false');
  expect(await page.getByRole('button').count()).toBe(0);
});

test('the bar, the mouse and the keys work, and the page keeps its own', async () => {
  const style = '<style>button, canvas { display: none !important } main { font-size: 40px }</style>';
  const { life, page, boards } = await open(style + tag(`${SOUP} paused`) + TALL);
  await page.evaluate(() => addEventListener('keydown', ({ key }) => (window.heard = [...(window.heard ?? []), key])));
  await life.press('Step');
  await expectCells(boards, await soupAt(1));
  await boards.getByText('Generation 1').waitFor();
  await life.press('Restart');
  await expectCells(boards, await soupAt(0));

  const fitted = await pictureOf(boards);
  const expectMove = async (move) => {
    await move();
    await eventually(() => pictureOf(boards)).not.toBe(fitted);
    await life.type('f');
    await eventually(() => pictureOf(boards)).toBe(fitted);
  };
  await expectMove(() => life.press('Zoom in'));
  await expectMove(() => boards.dragTo(boards, { targetPosition: { x: 50, y: 50 } }));
  await expectMove(() => life.type('ArrowDown'));
  await expectMove(async () => {
    await page.keyboard.down('Control');
    await page.mouse.wheel(0, -120);
    await page.keyboard.up('Control');
  });
  await life.type('n', 'q');
  await eventually(() => generationOf(boards)).toBe(1);
  expect(await page.evaluate(() => [scrollY, window.heard])).toEqual([0, ['Control', 'q']]);

  await expectCells(boards, await soupAt(1));
  await page.mouse.wheel(0, 60);
  await eventually(() => page.evaluate(() => scrollY)).toBe(60);
  await page.mouse.click(700, 300);
  await life.type('n', ' ');
  await eventually(() => page.evaluate(() => scrollY)).toBeGreaterThan(200);
  await expectCells(boards, await soupAt(1));
});

test('on a phone one finger scrolls the page, and two move the board', async () => {
  const { life, page, boards } = await open(tag(`${SOUP} paused`) + TALL, PHONE);
  await expectCells(boards, await soupAt(0));
  const stroke = (...columns) => [260, 240, 200, 160].map((y) => columns.map((x) => ({ x, y })));
  await life.touch(...stroke(150));
  await eventually(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
  await expectCells(boards, await soupAt(0));
  await frames(page, 90);
  await page.evaluate(() => scrollTo(0, 0));
  const fitted = await pictureOf(boards);
  await life.touch(...stroke(120, 220));
  await eventually(() => pictureOf(boards)).not.toBe(fitted);
  expect(await page.evaluate(() => [scrollY, document.documentElement.scrollWidth])).toEqual([0, 390]);
});

test('it rests out of sight, and starts paused for reduced motion', async () => {
  const { life, page, boards } = await open(tag('speed="60"') + TALL + tag('speed="60"'));
  await eventually(() => generationOf(boards.first())).toBeGreaterThan(20);
  expect(await generationOf(boards.last())).toBe(0);
  await boards.last().scrollIntoViewIfNeeded();
  await eventually(() => generationOf(boards.last())).toBeGreaterThan(20);
  const rested = await generationOf(boards.first());
  await eventually(() => generationOf(boards.last())).toBeGreaterThan(60);
  expect(await generationOf(boards.first())).toBe(rested);

  await page.emulateMedia({ reducedMotion: 'reduce' });
  await eventually(() => life.button('Play').count()).toBe(2);
  await page.reload();
  await boards.first().getByText('alive').waitFor();
  await frames(page, 20);
  expect(await generationOf(boards.first())).toBe(0);
  await boards.first().scrollIntoViewIfNeeded();
  await boards.first().evaluate((life) => life.play());
  await eventually(() => generationOf(boards.first())).toBeGreaterThan(0);
});

test('twenty run without WebGL, and twenty in 3D share one context and outlive its loss', async () => {
  const style = '<style>torus-life { display: inline-block; width: 160px }</style>';
  const seeds = Array.from({ length: 20 }, (_, seed) => seed);
  const tags = seeds.map((seed) => tag(`size="16x12" density="0.4" seed="${seed}" controls="false" paused`));
  const { page, boards } = await open(style + tags.join(''), { initScript: noteContexts });
  const expectAll = async (generation) => {
    for (const seed of seeds)
      await expectCells(boards.nth(seed), await soupAt(generation, { width: 16, height: 12 }, seed));
  };
  const toggleTorus = () =>
    boards.evaluateAll((all) => Promise.all(all.map((life) => [life.toggleAttribute('torus'), life.step()][1])));
  const contexts = () => page.evaluate(() => window.contexts.map((context) => !context.isContextLost()));
  await expectAll(0);
  expect(await contexts()).toEqual([]);

  await toggleTorus();
  // A torus is shaded, and so has many more colours than the flat board.
  const countColors = async (board) => {
    const { data, channels } = decode(await board.screenshot());
    return new Set(data.filter((_, index) => index % channels === 1)).size;
  };
  await eventually(() => countColors(boards.last())).toBeGreaterThan(100);
  await toggleTorus();
  await expectAll(2);
  expect(await contexts()).toEqual([true]);

  await toggleTorus();
  await page.evaluate(() => window.contexts[0].getExtension('WEBGL_lose_context').loseContext());
  await eventually(contexts).toEqual([false, true]);
  await toggleTorus();
  await expectAll(4);
  await boards.evaluateAll((all) => all.map((life) => life.remove()));
  await eventually(contexts).toEqual([false, false]);
});

test('a large board takes threads until it is removed, or real graphics hardware', async () => {
  const large = tag('size="4096x4096" paused', GLIDER);
  const onCpu = await open(large + large);
  expect(await outcomes(onCpu.boards)).toEqual([5, 5]);
  const cores = await onCpu.page.evaluate(() => navigator.hardwareConcurrency);
  expect(onCpu.page.workers().length).toBeLessThanOrEqual(cores);
  await onCpu.boards.evaluateAll((all) => all.map((life) => life.remove()));
  await eventually(() => onCpu.page.workers()).toEqual([]);

  const nameHardware = () => {
    const { getParameter, RENDERER } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.getParameter = function (name) {
      return name === RENDERER ? 'A graphics card' : getParameter.call(this, name);
    };
  };
  const onGpu = await open(large, { initScript: nameHardware });
  expect([await outcomes(onGpu.boards), onGpu.page.workers()]).toEqual([[5], []]);
});

test('it does without WebGL, and without WebAssembly under a strict policy', async () => {
  const withoutWebGl = () => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      return kind === '2d' ? getContext.call(this, kind, options) : null;
    };
  };
  const flat = await open(tag(`${SOUP} paused torus`), { initScript: withoutWebGl });
  await flat.boards.getByText('shown flat').waitFor();
  await expectCells(flat.boards, await soupAt(0));

  const headers = { 'Content-Security-Policy': "default-src 'none'; img-src data:; script-src http://127.0.0.1:*" };
  const strict = await open(tag(`${SOUP} paused generation="3"`), { headers });
  await expectCells(strict.boards, await soupAt(3));
});
