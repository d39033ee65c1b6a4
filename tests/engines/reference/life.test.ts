import { expect, test } from 'vitest';
import { countLivingNeighbours, countPopulation } from '../../../src/engines/reference/life.ts';
import { stepGrid } from '../../support/grids.ts';

function grid(...rows) {
  return {
    width: rows[0].length,
    height: rows.length,
    cells: Uint8Array.from(rows.join(''), (mark) => Number(mark === 'O')),
  };
}

test('neighbours are counted across the edges, and the cell itself is not', () => {
  const corners = grid('O..O', '....', '....', 'O..O');
  expect(countLivingNeighbours(corners, 0, 0)).toBe(3);
  expect(countLivingNeighbours(corners, 1, 1)).toBe(1);
});

test('on a tiny torus one cell is a neighbour several times over', () => {
  expect(countLivingNeighbours(grid('O'), 0, 0)).toBe(8);
  expect(countLivingNeighbours(grid('O.', '..'), 1, 1)).toBe(4);
});

test('a step gives the next board and its population, and leaves its input alone', () => {
  const lying = () => grid('.....', '.....', '.OOO.', '.....', '.....');
  const input = lying();
  const next = stepGrid(input);
  expect(next).toEqual(grid('.....', '..O..', '..O..', '..O..', '.....'));
  expect(countPopulation(next)).toBe(3);
  expect(input).toEqual(lying());
});
