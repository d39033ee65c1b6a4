import { readFile } from 'node:fs/promises';
import axe from 'axe-core';
import type { Browser, BrowserContext, BrowserContextOptions, Page } from 'playwright';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { Bitmap } from '../../src/core/bitmap.ts';
import type { Engine } from '../../src/core/engine.ts';
import { type Point, wholeRect } from '../../src/core/geometry.ts';
import { gollyRect } from '../../src/formats/pattern.ts';
import { readPattern } from '../../src/formats/read.ts';
import { Camera } from '../../src/view/camera.ts';
import { launchBrowser } from './browser.ts';
import { serveSite } from './site.ts';

export const EMPTY_BOARD = 'size=30x30&density=0&paused';
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** About the smallest window with the desktop's layout, because a software driver pays for every pixel. */
const VIEWPORT = { width: 900, height: 600 };
const PATIENCE = { timeout: 20_000, interval: 25 };

/** Like `expect.poll`, with time enough for a software driver to compile its shaders on a busy machine. */
export function eventually<Value>(read: () => Value) {
  return expect.poll(read, PATIENCE);
}

interface OpenOptions extends BrowserContextOptions {
  /** Another page's context, for a second tab with the same storage. */
  context?: BrowserContext;
  /** Runs in the page before the app does. */
  initScript?: string | (() => void);
  /** False where no board is expected at once. */
  waitForBoard?: boolean;
}

/**
 * Call it at the top of a test file, whose tests then share one browser. It gives `open(fragment, options)`, which
 * opens the built app with storage of its own. An uncaught or logged error in any page fails the test.
 */
export function usePages(browserFlags: readonly string[] = []) {
  let browser: Browser;
  let site: Awaited<ReturnType<typeof serveSite>>;
  const opened: LifePage[] = [];
  beforeAll(async () => {
    [browser, site] = await Promise.all([launchBrowser(browserFlags), serveSite()]);
  });
  afterEach(async () => {
    const errors = opened.splice(0).flatMap((life) => life.errors);
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(errors).toEqual([]);
  });
  afterAll(() => Promise.all([browser?.close(), site?.close()]));

  return async (fragment = EMPTY_BOARD, { context, initScript, waitForBoard = true, ...options }: OpenOptions = {}) => {
    const permissions = ['clipboard-read', 'clipboard-write'];
    const page = await (
      context ?? (await browser.newContext({ viewport: VIEWPORT, permissions, ...options }))
    ).newPage();
    page.setDefaultTimeout(PATIENCE.timeout);
    const life = new LifePage(page);
    opened.push(life);
    if (initScript) await page.addInitScript(initScript);
    await page.goto(fragment === '' ? site.url : `${site.url}#${fragment}`);
    if (waitForBoard) await life.ready();
    return life;
  };
}

/** The app as a user meets it: by the names of its controls, the figures it shows and the files it saves. */
export class LifePage {
  readonly page: Page;
  /** A test that expects errors empties this. */
  readonly errors: string[] = [];

  constructor(page: Page) {
    this.page = page;
    page.on('pageerror', (error) => this.errors.push(error.stack ?? error.message));
    page.on('console', (message) => message.type() === 'error' && this.errors.push(message.text()));
  }

  ready() {
    return this.page.locator('#page[data-ready]').waitFor();
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  /** While a dialog is open, one of its buttons is meant: use `answer`. */
  button(name: string) {
    return this.page.getByRole('button', { name, exact: true });
  }

  press(name: string) {
    return this.button(name).click();
  }

  answer(name: string) {
    return this.page.getByRole('dialog').getByRole('button', { name, exact: true }).click();
  }

  /** Presses keys, one after another. */
  async type(...keys: string[]) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async goToCell(coordinates: string) {
    await this.type('j');
    await this.page.keyboard.type(`${coordinates}\n`);
  }

  /** Gives a file called chosen.txt to the picker that `act` opens. */
  async pickFile(content: string | Buffer, act: () => Promise<unknown> = () => this.press('Load')) {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), act()]);
    await chooser.setFiles({ name: 'chosen.txt', mimeType: 'text/plain', buffer: Buffer.from(content) });
  }

  /** A field, list, tick box or slider that is in sight. */
  control(name: string) {
    return this.page.getByLabel(name, { exact: true }).filter({ visible: true });
  }

  async openFolder(name: string) {
    if (await this.button('More').isVisible()) await this.press('More');
    const title = this.page.locator(`[data-section="${name}"] > button`);
    if ((await title.getAttribute('aria-expanded')) === 'false') await title.click();
  }

  stat(name: 'size' | 'rule' | 'generation' | 'population' | 'speed') {
    return this.page.locator(`[data-stat="${name}"]`).textContent();
  }

  /** Waits until the status line shows all of these, such as `{ generation: 4, population: 5, size: '30×30' }`. */
  async expectStats(expected: Record<string, string | number>) {
    const read = () =>
      this.page.$$eval('[data-stat]', (all) =>
        Object.fromEntries(all.map((one) => [one.dataset.stat, one.textContent])),
      );
    const texts = Object.entries(expected).map(([name, value]) => [name, String(value)]);
    await eventually(read).toMatchObject(Object.fromEntries(texts));
  }

  /** Waits until a notice says this. */
  async expectNotice(text: string | RegExp) {
    await eventually(() => this.page.locator('#notices').textContent()).toMatch(text);
  }

  /** Waits until the page says that it runs on the CPU, and the 2D canvas shows the cells of `engine`, which must fit. */
  async expectOnCpu(engine: Engine) {
    await this.button('Runs on the CPU: see why').waitFor();
    const { cellSize } = await this.camera();
    const { x, y } = await this.pointOf({ x: engine.width >> 1, y: engine.height >> 1 });
    const corner = { x: x - (engine.width >> 1) * cellSize, y: y - (engine.height >> 1) * cellSize };
    const place = { ...corner, cellSize, width: engine.width, height: engine.height };
    const readRows = (canvas, { x, y, cellSize, width, height }) => {
      const greenAt = (column, row) =>
        canvas.getContext('2d').getImageData(x + column * cellSize, y + row * cellSize, 1, 1).data[1];
      const rowAt = (row) => Array.from({ length: width }, (_, column) => (greenAt(column, row) > 80 ? 'O' : '.'));
      return canvas.checkVisibility() && Array.from({ length: height }, (_, row) => rowAt(row).join(''));
    };
    const rows = (await engine.read(wholeRect(engine))).toRows();
    await eventually(() => this.page.locator('#board-2d').evaluate(readRows, place)).toEqual(rows);
  }

  /** What axe finds wrong with the page as it stands. */
  async violations(options: axe.RunOptions = {}) {
    if (!(await this.page.evaluate(() => 'axe' in window))) await this.page.evaluate(axe.source);
    const run = (given) => window.axe.run({ ...given, resultTypes: ['violations'] });
    const { violations } = await this.page.evaluate(run, options);
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
  }

  /** The name and bytes of the file that `act` makes the page save. */
  async download(act: () => Promise<unknown>) {
    const [file] = await Promise.all([this.page.waitForEvent('download'), act()]);
    return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
  }

  /** The whole board, from the snapshot that Save gives. */
  async cells(save: () => Promise<unknown> = () => this.press('Save')) {
    const { bytes } = await this.download(save);
    const pattern = await readPattern(new Blob([bytes]));
    const board = new Bitmap(pattern.torus.width, pattern.torus.height);
    const corner = gollyRect(board);
    for await (const { x, y, cells } of pattern.patches())
      board.write({ x: x - corner.x, y: y - corner.y }, cells, 'or');
    return board;
  }

  /** The live cells as "x,y", in reading order. */
  async liveCells(save?: () => Promise<unknown>) {
    return listLiveCells(await this.cells(save));
  }

  /** Once any flight has landed. */
  async camera() {
    await this.page.locator('#board[data-flying]').waitFor({ state: 'detached' });
    const { view, size, viewport } = await this.page.evaluate(() => ({
      view: document.querySelector('#board').dataset.view,
      size: document.querySelector('[data-stat="size"]').textContent,
      viewport: { width: innerWidth, height: innerHeight, pixelRatio: devicePixelRatio },
    }));
    const [x, y, zoom] = view.split(',').map(Number);
    const [width, height] = size.replaceAll(',', '').split('×').map(Number);
    return new Camera({ width, height }, viewport, { x, y, zoom });
  }

  /** The middle of a cell on the screen: of its copy that is nearest the middle of what the panel leaves clear. */
  async pointOf(cell: Point): Promise<Point> {
    const [camera, clear] = await Promise.all([this.camera(), this.page.locator('#clearing').boundingBox()]);
    const middle = camera.planeCellAt({ x: clear.x + clear.width / 2, y: clear.y + clear.height / 2 });
    const nearest = (place, to, lap) => place + 0.5 + Math.round((to - place - 0.5) / lap) * lap;
    const { width, height } = camera.board;
    return camera.toScreen({ x: nearest(cell.x, middle.x, width), y: nearest(cell.y, middle.y, height) });
  }

  async clickCell(cell: Point, button: 'left' | 'right' = 'left') {
    const { x, y } = await this.pointOf(cell);
    await this.page.mouse.click(x, y, { button });
  }

  /** Drags in one jump. `to` is unwrapped: on a board 30 wide, from x = 28 to x = 32 crosses the seam. */
  async dragCells(from: Point, to: Point, button: 'left' | 'right' | 'middle' = 'left') {
    const [start, { cellSize }] = await Promise.all([this.pointOf(from), this.camera()]);
    const { mouse } = this.page;
    await mouse.move(start.x, start.y);
    await mouse.down({ button });
    await mouse.move(start.x + (to.x - from.x) * cellSize, start.y + (to.y - from.y) * cellSize);
    await mouse.up({ button });
  }

  /** Puts fingers down at the first set of screen points, moves them through the others, and lifts them. */
  async touch(...moments: Point[][]) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const [index, fingers] of moments.entries()) {
      const touchPoints = fingers.map(({ x, y }, id) => ({ x, y, id }));
      await session.send('Input.dispatchTouchEvent', { type: index === 0 ? 'touchStart' : 'touchMove', touchPoints });
    }
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await session.detach();
  }

  /** The taps are stamped a tenth of a second apart, however long the page takes to have `answered` the first. */
  async doubleTap(point: Point, answered: () => Promise<unknown>) {
    const session = await this.page.context().newCDPSession(this.page);
    const tapAt = async (timestamp: number) => {
      await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [point], timestamp });
      await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [], timestamp });
    };
    const seconds = Date.now() / 1000;
    await tapAt(seconds);
    await answered();
    await tapAt(seconds + 0.1);
    await session.detach();
  }
}

export function listLiveCells(cells: Bitmap) {
  return cells.toRows().flatMap((row, y) => [...row.matchAll(/O/g)].map(({ index }) => `${index},${y}`));
}
