import { readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { expect } from 'vitest';
import type { Point, Size } from '../../../src/core/geometry.ts';
import { THEMES } from '../../../src/core/themes.ts';
import { Camera } from '../../../src/view/camera.ts';
import { PATIENCE_MS, type RemoteBrowser } from './remote-browser.ts';

export function eventually<Value>(read: () => Value, message?: string) {
  return expect.poll(read, { timeout: PATIENCE_MS, interval: 100, message });
}

/** The little of `LifePage` that a short pass needs, for a browser that Playwright cannot drive. */
export class RemotePage {
  readonly browser: RemoteBrowser;
  readonly #downloads: string;

  constructor(browser: RemoteBrowser, downloads: string) {
    this.browser = browser;
    this.#downloads = downloads;
  }

  ready() {
    return eventually(() => this.#texts('#page[data-ready] h1')).toHaveLength(1);
  }

  async text(selector: string) {
    return (await this.#texts(selector)).join('\n');
  }

  press(name: string) {
    return this.#click(`//button[normalize-space() = "${name}"]`);
  }

  async fill(name: string, text: string) {
    await this.#click(`//input[@id = //label[. = "${name}"]/@for]`);
    await this.browser.retype(text);
  }

  async clickCell(cell: Point, board: Size) {
    await this.browser.click(middleOf(cell, await this.#camera(board)));
  }

  /** The cells as rows of "." and "O", read from a screenshot. */
  async rowsOnScreen(board: Size) {
    const camera = await this.#camera(board);
    const { width, channels, data } = decode(await this.browser.screenshot());
    const { dead, alive } = THEMES.dark;
    const shown = (cell) => {
      const { x, y } = middleOf(cell, camera);
      const start = (y * width + x) * channels;
      const isNear = (colour) => colour.every((value, channel) => Math.abs(data[start + channel] - value) < 40);
      return isNear(alive) ? 'O' : isNear(dead) ? '.' : '?';
    };
    const row = (y) => Array.from({ length: board.width }, (_, x) => shown({ x, y })).join('');
    return Array.from({ length: board.height }, (_, y) => row(y));
  }

  /** Presses a button that downloads a JSON file, and gives the file's path. */
  async download(name: string) {
    await this.press(name);
    const find = () => readdirSync(this.#downloads).find((file) => file.endsWith('.json'));
    // The file appears before it is whole.
    await eventually(() => JSON.parse(readFileSync(join(this.#downloads, find()), 'utf8'))).toBeDefined();
    const path = join(this.#downloads, find());
    renameSync(path, `${path}.seen`);
    return `${path}.seen`;
  }

  #texts(selector: string) {
    return this.browser.evaluate((all) => [...document.querySelectorAll(all)].map((one) => one.textContent), selector);
  }

  async #camera(board: Size) {
    const { view, viewport } = await this.browser.evaluate(() => ({
      view: document.querySelector('#board').dataset.view,
      viewport: { width: innerWidth, height: innerHeight, pixelRatio: devicePixelRatio },
    }));
    const [x, y, zoom] = view.split(',').map(Number);
    return new Camera(board, viewport, { x, y, zoom });
  }

  /** Waits until a control that the XPath finds is enabled, uncovered and at rest. */
  async #click(xpath: string) {
    let point: Point | null = null;
    await eventually(async () => (point = await this.browser.evaluate(findTarget, xpath)), xpath).not.toBeNull();
    await this.browser.click(point);
  }
}

function middleOf({ x, y }: Point, camera: Camera): Point {
  const point = camera.toScreen({ x: x + 0.5, y: y + 0.5 });
  return { x: Math.floor(point.x), y: Math.floor(point.y) };
}

/** Runs in the page. */
async function findTarget(xpath: string) {
  const found = document.evaluate(xpath, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  for (let index = 0; index < found.snapshotLength; index++) {
    const control = found.snapshotItem(index);
    control.scrollIntoView({ block: 'nearest' });
    const { x, y, width, height } = control.getBoundingClientRect();
    await new Promise(requestAnimationFrame);
    const middle = { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
    const isAtRest =
      control.getBoundingClientRect().y === y &&
      document.getAnimations().every((one) => !(one instanceof CSSTransition));
    if (isAtRest && !control.disabled && control.contains(document.elementFromPoint(middle.x, middle.y))) return middle;
  }
  return null;
}
