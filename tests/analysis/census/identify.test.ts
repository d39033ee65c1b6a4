import { expect, test } from 'vitest';
import { describeKind } from '../../../src/analysis/census/describe.ts';
import { filmOf } from '../../../src/analysis/census/film.ts';
import { findObjects, objectNear } from '../../../src/analysis/census/identify.ts';
import { identifyCells } from '../../../src/analysis/census/identify-cells.ts';
import { classicNamed } from '../../../src/core/classics/catalogue.ts';
import { CONWAY } from '../../../src/core/rule.ts';
import { BLINKER, GLIDER } from '../../support/boards.ts';
import { cellsOf, shift } from '../../support/plane.ts';
import { boardOf, pointsOf } from './cells.ts';

const board = boardOf({ width: 100, height: 80 }, [
  ...shift(cellsOf(GLIDER), { x: 99, y: 79 }),
  ...shift(cellsOf(BLINKER), { x: 20, y: 10 }),
  ...shift(await pointsOf('2o$2o2$4o$o2bo!'), { x: 50, y: 40 }),
  { x: 70, y: 70 },
]);
const namesIn = async (region) => (await findObjects(board, region)).map(({ kind }) => kind.name).sort();
const nameNear = async (x, y, reach) => (await objectNear(board, { x, y }, reach))?.kind.name;
const kindOf = async (name) => (await identifyCells(classicNamed(name).cells, CONWAY)).objects[0];

test('a specimen across the corner has its place, its cells and its heading', async () => {
  const specimen = await objectNear(board, { x: 1, y: 1 }, 0);
  expect(specimen).toMatchObject({
    kind: { name: 'glider' },
    at: { x: 0, y: 79 },
    box: { x: 99, y: 79, width: 3, height: 3 },
    displacement: { x: 1, y: 1 },
  });
  expect(specimen.cells.toRows()).toEqual(GLIDER.toRows());
});

test('pointing finds the nearest whole object within reach', async () => {
  expect(await nameNear(51, 40, 0)).toBe('block on table');
  expect(await nameNear(25, 10, 2)).toBeUndefined();
  expect(await nameNear(25, 10, 3)).toBe('blinker');
  expect(await nameNear(35, 25, 500)).toBe('blinker');
  expect(await nameNear(70, 70, 2)).toBeUndefined();
});

test('a region gives each of its objects once, even if it laps the board', async () => {
  expect(await namesIn({ x: -10, y: -10, width: 40, height: 30 })).toEqual(['blinker', 'glider']);
  expect(await namesIn({ x: 7, y: 7, width: 300, height: 300 })).toEqual(['blinker', 'block on table', 'glider']);
});

test('a caller who changes what was found does not change later findings', async () => {
  const first = await objectNear(board, { x: 20, y: 10 }, 0);
  for (const cells of [first.cells, first.kind.cells, (await kindOf('Blinker')).cells]) cells.words.fill(0);
  const second = await objectNear(board, { x: 20, y: 10 }, 0);
  expect([second.cells, second.kind.cells, (await kindOf('Blinker')).cells].map((cells) => cells.population())).toEqual(
    [3, 3, 3],
  );
});

test.each([
  ['Block', 'Still life'],
  ['Pulsar', 'Oscillator, period 3'],
  ['Glider', 'Spaceship, c/4 diagonal, period 4'],
])('the cells of a %s fill their bitmap to the edges, and are still named', async (name, words) => {
  const kind = await kindOf(name);
  expect([kind.name, describeKind(kind)]).toEqual([name.toLowerCase(), words]);
});

test('a film has a frame for each phase, and keeps a spaceship in view', async () => {
  expect(filmOf(await kindOf('Blinker'), CONWAY).map((frame) => frame.toRows())).toEqual([
    ['.O.', '.O.', '.O.'],
    ['...', 'OOO', '...'],
  ]);
  const film = filmOf(await kindOf('Lightweight spaceship'), CONWAY);
  expect(film.map((frame) => frame.population()).sort((a, b) => a - b)).toEqual([9, 9, 12, 12]);
  expect(Math.max(film[0].width, film[0].height)).toBeLessThanOrEqual(6);
});
