import { expect } from 'vitest';
import { Bitmap } from '../../../src/core/bitmap.ts';
import { cutAtEdges, wrap } from '../../../src/core/geometry.ts';
import { CONWAY } from '../../../src/core/rule.ts';
import { cpuEngines } from '../../../src/engines/cpu/engine.ts';
import { boxOf, read } from '../../formats/files.ts';
import { cellsOf } from '../../support/plane.ts';

/** The live cells of an RLE body or an apgcode. */
export async function pointsOf(text) {
  return cellsOf(await boxOf(await read(text.startsWith('x') ? text : `x = 0, y = 0\n${text}`)));
}

export const ORIENTATIONS = [0, 1, 2, 3, 4, 5, 6, 7];

/** Turned or reflected, with the top left of their box at (0, 0). */
export function oriented(points, orientation) {
  const turned = points
    .map(({ x, y }) => (orientation & 4 ? { x: y, y: x } : { x, y }))
    .map(({ x, y }) => ({ x: orientation & 1 ? -x : x, y: orientation & 2 ? -y : y }));
  const [left, top] = [Math.min(...turned.map(({ x }) => x)), Math.min(...turned.map(({ y }) => y))];
  return turned.map(({ x, y }) => ({ x: x - left, y: y - top }));
}

/** A board that is only read, which is all that a census needs. */
export function boardOf({ width, height, rule = CONWAY }, points) {
  const cells = new Bitmap(width, height);
  for (const { x, y } of points) cells.set(wrap(x, width), wrap(y, height));
  const read = async (region) => {
    const part = new Bitmap(region.width, region.height);
    for (const { onBoard, offset } of cutAtEdges(region, cells)) part.write(offset, cells.crop(onBoard));
    return part;
  };
  return { width, height, rule, cells, read };
}

export const countsOf = ({ objects }) => Object.fromEntries(objects.map(({ apgcode, count }) => [apgcode, count]));

export const outcomeOf = (census) => ({ ...countsOf(census), unsettled: census.unsettled });

export async function settle({ width, height, soup, generations, hash }) {
  const engine = await cpuEngines()({ width, height });
  await engine.randomize(soup);
  await engine.step(generations);
  expect(await engine.hash()).toBe(hash);
  return engine;
}
