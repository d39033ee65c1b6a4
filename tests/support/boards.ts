import { expect } from 'vitest';
import { Bitmap, lowestBit } from '../../src/core/bitmap.ts';
import { classicNamed } from '../../src/core/classics/catalogue.ts';
import { wholeRect } from '../../src/core/geometry.ts';
import { mix } from '../../src/core/mix.ts';
import { isAliveInSoup } from '../../src/core/soup.ts';
import { createReferenceEngine } from '../../src/engines/reference/engine.ts';

export const GLIDER = Bitmap.fromRows(['.O.', '..O', 'OOO']);
export const BLINKER = Bitmap.fromRows(['OOO']);
export const ACORN = Bitmap.fromRows(['.O.....', '...O...', 'OO..OOO']);
export const R_PENTOMINO = Bitmap.fromRows(['.OO', 'OO.', '.O.']);

export function randomCells(width, height, seed, density = 0.4) {
  const cells = new Bitmap(width, height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) cells.set(x, y, isAliveInSoup({ density, seed }, x, y));
  }
  return cells;
}

/** A rule whose 512 outcomes are all drawn at random. */
export function randomTableRule(seed) {
  return { name: `table ${seed}`, table: Uint8Array.from({ length: 512 }, (_, index) => mix(mix(seed) + index) & 1) };
}

export async function engineWith(createEngine, setup, cells, at = { x: 0, y: 0 }) {
  const engine = await createEngine(setup);
  await engine.write(at, cells);
  return engine;
}

/** A reference engine at generation 1000, with classic patterns given as `[name, x, y]`. */
export async function boardWith(width, height, ...placed) {
  const engine = await createReferenceEngine({ width, height, generation: 1000 });
  for (const [name, x, y] of placed) await engine.write({ x, y }, classicNamed(name).cells);
  return engine;
}

export function cellsOf(engine) {
  return engine.read(wholeRect(engine));
}

/** Names the first cell that differs, where comparing the arrays would print them whole. */
export function expectSameCells(actual, expected, label = '') {
  expect([actual.width, actual.height], label).toEqual([expected.width, expected.height]);
  const index = actual.words.findIndex((word, at) => word !== expected.words[at]);
  const bits = actual.words[index] ^ expected.words[index];
  const x = (index % actual.wordsPerRow) * 32 + lowestBit(bits);
  expect(index < 0 ? null : { x, y: Math.floor(index / actual.wordsPerRow) }, `first difference ${label}`).toBeNull();
}

export async function expectSameBoards(actual, expected, label = '') {
  expectSameCells(await cellsOf(actual), await cellsOf(expected), label);
  expect(actual.generation, label).toBe(expected.generation);
}
