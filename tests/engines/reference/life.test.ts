import { expect, test } from 'vitest';
import { countLivingNeighbours, stepGrid } from '../../../src/engines/reference/life.ts';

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

test('a step gives the next board, its population and the changed cells, and leaves its input alone', () => {
  const lying = () => grid('.....', '.....', '.OOO.', '.....', '.....');
  const input = lying();
  expect(stepGrid(input)).toEqual({
    next: grid('.....', '..O..', '..O..', '..O..', '.....'),
    population: 3,
    changed: [
      { x: 2, y: 1 },
      { x: 1, y: 2 },
      { x: 3, y: 2 },
      { x: 2, y: 3 },
    ],
  });
  expect(input).toEqual(lying());
});
