/** Whole generations on the reference's grids, for tests that work out the right answer without an engine. */
import { CONWAY } from '../../src/core/rule.ts';
import { emptyGrid, stepRow } from '../../src/engines/reference/life.ts';
import { cellsOf } from './boards.ts';

export function stepGrid(grid, rule = CONWAY) {
  const next = emptyGrid(grid);
  for (let y = 0; y < grid.height; y++) stepRow(grid, rule, y, next);
  return next;
}

/** What becomes of a board at generation 0. It remembers every generation, which is slow and obviously right. */
export async function trueVerdict(engine) {
  let grid = emptyGrid(engine);
  grid.cells.set([...(await cellsOf(engine)).toRows().join('')].map((cell) => Number(cell === 'O')));
  const seen = new Map();
  for (; !seen.has(grid.cells.join('')); grid = stepGrid(grid, engine.rule)) seen.set(grid.cells.join(''), seen.size);
  const onset = seen.get(grid.cells.join(''));
  const period = seen.size - onset;
  const kind = !grid.cells.includes(1) ? 'died' : period === 1 ? 'frozen' : 'repeating';
  return { kind, period, earliest: onset, latest: onset, isEarliestSure: true };
}
