/** Finds the ring by its pixels, and tells what lies under it with the reference engine, not with the census. */
import { expect } from 'vitest';
import { Bitmap } from '../../src/core/bitmap.ts';
import { classicNamed } from '../../src/core/classics/catalogue.ts';
import { wrap } from '../../src/core/geometry.ts';
import { THEMES } from '../../src/core/themes.ts';
import { readPattern } from '../../src/formats/read.ts';
import { eventually } from './page.ts';
import { advance, cellsOf, shift } from './plane.ts';

/** The pixels of one of the dark theme's colours on a canvas, by default the overlay. */
export function pixelsOf(life, colour, canvas = life.page.locator('#overlay')) {
  const find = (own, [red, green, blue]) => {
    if (own.hidden) return '[]';
    const { data, width } = own.getContext('2d').getImageData(0, 0, own.width, own.height);
    const found = [];
    for (let at = 0; at < data.length; at += 4) {
      const isAlike = Math.abs(data[at] - red) + Math.abs(data[at + 1] - green) + Math.abs(data[at + 2] - blue) < 12;
      if (isAlike && data[at + 3] > 200) found.push([(at / 4) % width, Math.floor(at / 4 / width)]);
    }
    return JSON.stringify(found);
  };
  return canvas.evaluate(find, THEMES.dark[colour]).then(JSON.parse);
}

/** Its middle and radius on the screen, once any flight has landed; null if there is none. */
export async function ringOf(life) {
  await life.camera();
  await life.page.evaluate(() => new Promise(requestAnimationFrame));
  const pixels = await pixelsOf(life, 'accent');
  if (pixels.length === 0) return null;
  const [xs, ys] = [pixels.map(([x]) => x), pixels.map(([, y]) => y)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  return { x: (left + right + 1) / 2, y: (top + bottom + 1) / 2, radius: (right - left) / 2 };
}

/**
 * Waits until the ring is round the object which the apgcode spells, in some phase and orientation, with
 * no other live cell touching it. Gives the object's top left on the board.
 */
export async function expectRingRound(life, apgcode) {
  const forms = await formsOf(apgcode);
  const board = await life.cells(() => life.type('Control+s'));
  const isAlive = ({ x, y }) => board.get(wrap(x, board.width), wrap(y, board.height));
  let corner = { x: 0, y: 0 };
  const isRinged = async () => {
    const [ring, camera] = [await ringOf(life), await life.camera()];
    if (!ring) return 'no ring';
    const { x, y } = camera.visibleArea;
    const middle = { x: x + ring.x / camera.cellSize, y: y + ring.y / camera.cellSize };
    const liesAt = (form, topLeft) => {
      corner = topLeft;
      const isAsDrawn = (cell) => isAlive(shift([cell], corner)[0]) === form.get(cell.x, cell.y);
      const isInside = (cell) => distance(shift([cell], corner)[0], middle) < ring.radius / camera.cellSize;
      return cellsOf(form).every((cell) => isInside(cell) && shift(AROUND, cell).every(isAsDrawn));
    };
    // The ring is round all phases, so one phase may be a little off its middle.
    return forms.some((form) => {
      const centred = { x: Math.round(middle.x - form.width / 2), y: Math.round(middle.y - form.height / 2) };
      return shift(AROUND, centred).some((topLeft) => liesAt(form, topLeft));
    });
  };
  await eventually(isRinged).toBe(true);
  return { x: wrap(corner.x, board.width), y: wrap(corner.y, board.height) };
}

/** Nothing covers the middle of the ring, or its rim. */
export async function expectRingInSight(life) {
  const { x, y, radius } = await ringOf(life);
  const points = AROUND.map((way) => [x + 0.7 * radius * way.x, y + 0.7 * radius * way.y]);
  const onTop = await life.page.evaluate((all) => all.map((point) => document.elementFromPoint(...point)?.id), points);
  expect(new Set(onTop)).toEqual(new Set(['board']));
}

/** Loads a torus with classic patterns, given as `[name, x, y]`, which may cross its edges. */
export async function plant(life, { width, height }, ...placed) {
  const board = new Bitmap(width, height);
  for (const [name, x, y] of placed) {
    for (const cell of shift(cellsOf(classicNamed(name).cells), { x, y })) board.set(cell.x % width, cell.y % height);
  }
  const rows = board.toRows().map((row) => row.replaceAll('.', 'b').replaceAll('O', 'o'));
  const rle = `x = ${width}, y = ${height}, rule = B3/S23:T${width},${height}\n${rows.join('$\n')}!`;
  await life.pickFile(rle);
  await life.expectStats({ population: board.population() });
}

const AROUND = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => ({ x, y })));

const distance = (cell, point) => Math.hypot(cell.x + 0.5 - point.x, cell.y + 0.5 - point.y);

async function formsOf(apgcode) {
  const cells = [];
  for await (const patch of (await readPattern(apgcode)).patches()) cells.push(...shift(cellsOf(patch.cells), patch));
  const period = apgcode.startsWith('xs') ? 1 : Number.parseInt(apgcode.slice(2), 10);
  const phases = Array.from({ length: period }, (_, generation) => advance(cells, generation));
  const turned = (phase, turn) =>
    phase.map(({ x, y }) => ({
      x: (turn & 4 ? y : x) * (turn & 1 ? -1 : 1),
      y: (turn & 4 ? x : y) * (turn & 2 ? -1 : 1),
    }));
  return phases.flatMap((phase) => Array.from({ length: 8 }, (_, turn) => drawingOf(turned(phase, turn))));
}

function drawingOf(cells) {
  const [xs, ys] = [cells.map(({ x }) => x), cells.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const drawing = new Bitmap(Math.max(...xs) - left + 1, Math.max(...ys) - top + 1);
  for (const { x, y } of cells) drawing.set(x - left, y - top);
  return drawing;
}
