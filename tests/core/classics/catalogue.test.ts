import { describe, expect, test } from 'vitest';
import { bestMatch, CLASSICS, matchesQuery } from '../../../src/core/classics/catalogue.ts';
import { advance, cellsOf, clustersOf, isSame, shift, without } from '../../support/plane.ts';

const ofKind = (kind) => CLASSICS.filter(({ behaviour }) => behaviour.kind === kind);

/** Every way to move `distance` cells with that heading. */
function moves(heading, distance) {
  const steps = heading === 'diagonal' ? [1, 1, 1, -1, -1, 1, -1, -1] : [1, 0, -1, 0, 0, 1, 0, -1];
  return [0, 2, 4, 6].map((at) => ({ x: steps[at] * distance, y: steps[at + 1] * distance }));
}

function atOrigin(cells) {
  return shift(cells, { x: -Math.min(...cells.map(({ x }) => x)), y: -Math.min(...cells.map(({ y }) => y)) });
}

/** The first generation, up to `limit`, that `isReturn` accepts, and its cells. */
function firstReturn(start, limit, isReturn) {
  let cells = start;
  for (let generation = 1; generation <= limit; generation++) {
    cells = advance(cells);
    if (isReturn(cells, generation)) return { generation, cells };
  }
  return null;
}

describe('every claim in the library holds on the reference engine', () => {
  test.each(ofKind('still life'))('$name never changes', ({ cells }) => {
    expect(cells.population()).toBeGreaterThan(0);
    expect(isSame(advance(cellsOf(cells)), cellsOf(cells))).toBe(true);
  });

  test.each(ofKind('oscillator'))('$name has least period $behaviour.period', ({ cells, behaviour }) => {
    const start = cellsOf(cells);
    expect(firstReturn(start, behaviour.period, (now) => isSame(now, start))?.generation).toBe(behaviour.period);
  });

  test.each(ofKind('spaceship'))('$name moves at c/$behaviour.slowness', ({ cells, behaviour }) => {
    const { period, slowness, heading } = behaviour;
    const start = cellsOf(cells);
    const found = firstReturn(start, period, (now) => isSame(atOrigin(now), atOrigin(start)));
    expect(found?.generation).toBe(period);
    expect(moves(heading, period / slowness).some((move) => isSame(found.cells, shift(start, move)))).toBe(true);
  });

  test.each(ofKind('gun'))('$name is whole again every $behaviour.period, with one more glider', (gun) => {
    const start = cellsOf(gun.cells);
    let cells = start;
    for (const gliders of [1, 2]) {
      const found = firstReturn(cells, gun.behaviour.period, (now) => without(start, now).length === 0);
      expect(found?.generation).toBe(gun.behaviour.period);
      cells = found.cells;
      const fired = without(cells, start);
      expect(clustersOf(fired).map((cluster) => cluster.length)).toEqual(Array(gliders).fill(5));
      expect(moves('diagonal', 1).some((move) => isSame(advance(fired, 4), shift(fired, move)))).toBe(true);
    }
  });

  test.each(ofKind('puffer'))('$name moves at c/$behaviour.slowness and leaves a trail', ({ cells, behaviour }) => {
    const { period, slowness, heading } = behaviour;
    const start = advance(cellsOf(cells), period * 2);
    const next = advance(start, period);
    const ahead = (cell, way) => cell.x * way.x + cell.y * way.y;
    const reach = (all, way) => Math.max(...all.map((cell) => ahead(cell, way)));
    const way = moves(heading, 1).find((way) => reach(next, way) - reach(start, way) === period / slowness);
    expect(way).toBeDefined();

    const head = (all) => atOrigin(all.filter((cell) => ahead(cell, way) > reach(all, way) - 12 - period / 4));
    expect(firstReturn(start, period, (now) => isSame(head(now), head(start)))?.generation).toBe(period);
    expect(next.length).toBeGreaterThan(start.length);
    expect(advance(next, period).length - next.length).toBe(next.length - start.length);
  });
});

describe('search', () => {
  const found = (query) => CLASSICS.filter((classic) => matchesQuery(classic, query)).map(({ name }) => name);

  test.each([
    ['  BEEH ', ['Beehive']],
    ['lwss', ['Lightweight spaceship']],
    ['gosper guns', ['Gosper glider gun']],
    ['period 3', ['Pulsar']],
    ['c/10', ['Copperhead']],
    ['5206', ['Acorn']],
    ['koks', ["Kok's galaxy"]],
    ['r pentomino', ['R-pentomino']],
    ['unicorn', []],
  ])('"%s"', (query, names) => expect(found(query)).toEqual(names));

  test.each([
    ['gosper', 'Gosper glider gun'],
    ['glider', 'Glider'],
    ['period 3', 'Pulsar'],
    ['unicorn', undefined],
  ])('the best match for "%s"', (query, name) => expect(bestMatch(query)?.name).toBe(name));

  test('nothing typed shows all', () => expect(found('')).toHaveLength(CLASSICS.length));
});
