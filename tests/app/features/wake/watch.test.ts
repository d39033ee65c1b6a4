import { expect, onTestFinished, test, vi } from 'vitest';
import { goBackAndGrow } from '../../../../src/app/features/wake/grow.ts';
import { WakeWatch } from '../../../../src/app/features/wake/watch.ts';
import { Bitmap } from '../../../../src/core/bitmap.ts';
import { DeviceError } from '../../../../src/core/errors.ts';
import { lifeLikeRule } from '../../../../src/core/rule.ts';
import { createReferenceEngine } from '../../../../src/engines/reference/engine.ts';
import { Simulation } from '../../../../src/simulation/simulation.ts';
import { cellsOf, GLIDER } from '../../../support/boards.ts';
import { alwaysJumping } from '../../../support/jumps.ts';
import * as plane from '../../../support/plane.ts';
import { untilPaused } from '../../../support/simulation-model.ts';

const SIZE = { width: 24, height: 24 };
const BLOCK = Bitmap.fromRows(['OO', 'OO']);
/** The glider leaves the block behind, crosses the seam, and has one empty row before it at this generation. */
const LAST_EXACT = 61;
const PATCHES = [
  { x: 16, y: 10, cells: BLOCK },
  { x: 14, y: 14, cells: GLIDER },
];
const TOUCH = { kind: 'stamp', patches: [{ x: 16, y: 10, cells: BLOCK }], mode: 'or' };

const NO_BAR = { update: () => {}, finish: () => {} };

async function watching(board = {}, jumps = undefined, scoutMs = undefined) {
  const simulation = await Simulation.create(createReferenceEngine, SIZE, jumps);
  onTestFinished(() => simulation.dispose());
  const tasks = { show: vi.fn(() => NO_BAR), run: (_label, work) => work({}) };
  const watch = new WakeWatch(simulation, tasks, scoutMs);
  await simulation.apply({ kind: 'create', size: SIZE, patches: PATCHES, isFromPlane: true, ...board });
  const warningAfter = async (move) => {
    await move;
    await untilPaused(simulation);
    return watch.witness.value?.lastExact;
  };
  const growUpTo = (side) => {
    const refusalOf = (size) =>
      Math.max(size.width, size.height) > side ? new DeviceError('It is past the limit.') : null;
    return goBackAndGrow({ simulation, tasks, device: { value: { refusalOf } } }, watch.witness.value);
  };
  return { simulation, watch, tasks, warningAfter, growUpTo };
}

test.each([
  ['a run', (simulation, generations) => simulation.run(generations)],
  ['a step', (simulation, generations) => simulation.step(generations)],
  ['a jump', (simulation, generations) => simulation.goTo(simulation.state.generation + generations)],
])('%s is warned of from the first generation that may differ', async (_, advance) => {
  const { simulation, warningAfter } = await watching();
  expect(await warningAfter(advance(simulation, LAST_EXACT))).toBeUndefined();
  expect(await warningAfter(advance(simulation, 1))).toBe(LAST_EXACT);
});

test('a jump over a whole lap is warned of, though the board then looks as it did', async () => {
  const { simulation, warningAfter } = await watching();
  expect(await warningAfter(simulation.goTo(96))).toBe(LAST_EXACT);
});

test('a run takes no second board, even one that an edit interrupts', async () => {
  const { simulation, tasks, warningAfter } = await watching();
  simulation.run(100);
  await vi.waitUntil(() => simulation.state.engine.generation > 0, { interval: 1 });
  expect(await warningAfter(simulation.apply(TOUCH))).toBe(LAST_EXACT);
  expect(tasks.show).not.toHaveBeenCalled();
});

test('a board that asked for its torus is not watched', async () => {
  const { simulation, warningAfter } = await watching({ isFromPlane: false });
  expect(await warningAfter(simulation.step(100))).toBeUndefined();
});

test('the warning is given once, outlasts edits, and goes and comes with the board', async () => {
  const { simulation, watch, warningAfter } = await watching();
  const changes = vi.fn();
  watch.witness.onChange(changes);
  await warningAfter(simulation.step(70));
  await warningAfter(simulation.apply(TOUCH));
  expect(await warningAfter(simulation.step(10))).toBe(LAST_EXACT);
  expect(changes).toHaveBeenCalledOnce();
  expect(await warningAfter(simulation.apply({ kind: 'clear' }))).toBeUndefined();
  expect(await warningAfter(simulation.undo())).toBe(LAST_EXACT);
  expect(await warningAfter(simulation.goTo(LAST_EXACT))).toBeUndefined();
});

test('an edit while the pattern lies across the seam changes nothing, even after going back or unseen', async () => {
  const { simulation, warningAfter } = await watching();
  await simulation.step(100);
  await simulation.goTo(45);
  await simulation.apply(TOUCH);
  expect(await warningAfter(simulation.step(LAST_EXACT - 45))).toBeUndefined();
  expect(await warningAfter(simulation.step())).toBe(LAST_EXACT);

  const latecomer = new WakeWatch(simulation, { show: () => NO_BAR });
  await simulation.idle();
  expect(latecomer.witness.value.lastExact).toBe(LAST_EXACT);
});

test('an edit that stops the glider is not blamed for what the glider would have done', async () => {
  const { simulation, watch, warningAfter } = await watching();
  await simulation.step(100);
  await simulation.goTo(4);
  await simulation.apply({ kind: 'clear', region: { x: 14, y: 14, width: 5, height: 5 } });
  const changes = vi.fn();
  watch.witness.onChange(changes);
  await warningAfter(simulation.goTo(100));
  expect(changes).not.toHaveBeenCalled();
});

test('a lone glider is never warned of, wherever an edit finds it', async () => {
  const { simulation, warningAfter } = await watching({ size: { width: 12, height: 12 }, patches: [PATCHES[1]] });
  for (let edit = 0; edit < 12; edit++) {
    expect(await warningAfter(simulation.step(260 + 4 * edit))).toBeUndefined();
    await simulation.apply({ kind: 'rule', rule: lifeLikeRule([3], [2, 3]) });
  }
});

test('once the user has cancelled the check of a jump, the watch goes on from there', async () => {
  const { simulation, tasks, warningAfter } = await watching();
  tasks.show.mockImplementation((_label, cancel) => cancel() ?? NO_BAR);
  await warningAfter(simulation.goTo(10));
  expect(await warningAfter(simulation.step(90))).toBe(LAST_EXACT);
  expect(tasks.show).toHaveBeenCalledOnce();
});

test('growing goes back to the exact pattern, in one piece with room all round, and can be undone', async () => {
  const setup = { rule: lifeLikeRule([3, 8], [2, 3]), description: { name: 'Runaway', comments: [] } };
  const { simulation, growUpTo, warningAfter } = await watching(setup);
  await simulation.step(96);
  await growUpTo(100);
  expect(simulation.state).toMatchObject({
    ...setup,
    width: 96,
    height: 96,
    generation: LAST_EXACT,
    origin: { isFromPlane: true },
  });

  expect(await warningAfter(simulation.step(96 - LAST_EXACT))).toBeUndefined();
  const cells = plane.cellsOf(await cellsOf(simulation.state.engine));
  const start = PATCHES.flatMap((patch) => plane.shift(plane.cellsOf(patch.cells), patch));
  const [blockCorner] = cells;
  const onPlane = plane.shift(plane.advance(start, 96), { x: blockCorner.x - 16, y: blockCorner.y - 10 });
  expect(plane.isSame(cells, onPlane)).toBe(true);
  expect(blockCorner.y).toBe((96 - 23) >> 1);

  expect(await warningAfter(simulation.undo())).toBe(LAST_EXACT);
  expect(simulation.state).toMatchObject({ ...SIZE, generation: 96 });
});

test('where no larger board fits, it says why and changes nothing', async () => {
  const { simulation, growUpTo } = await watching();
  await simulation.step(96);
  await expect(growUpTo(24)).rejects.toThrow('The 24×24 board cannot grow. It is past the limit.');
  expect(simulation.state).toMatchObject({ ...SIZE, generation: 96 });
});

test.each([
  ['Go there', (simulation) => simulation.goTo(10 ** 9)],
  ['a run', (simulation) => [simulation.setGenerationsPerFrame(2 ** 28), simulation.run(10 ** 9)]],
])('the jumps of %s are followed without a bar, to the same generation', async (_, advance) => {
  const { simulation, watch, tasks, warningAfter } = await watching({}, alwaysJumping());
  await warningAfter(advance(simulation));
  await expect.poll(() => watch.witness.value?.lastExact).toBe(LAST_EXACT);
  expect([simulation.state.generation, watch.uncheckedAfter.value]).toEqual([10 ** 9, null]);
  expect(tasks.show).not.toHaveBeenCalled();
});

test('what the scout finds ahead is told only when the board gets there', async () => {
  const { simulation, watch, warningAfter } = await watching({}, alwaysJumping());
  expect(await warningAfter(simulation.goTo(LAST_EXACT))).toBeUndefined();
  await warningAfter(simulation.step());
  await expect.poll(() => watch.witness.value?.lastExact).toBe(LAST_EXACT);
});

test('a scout that runs out of time says how far it came, and warns of nothing', async () => {
  const jumps = alwaysJumping();
  // The scout's engine is the second, and is made only after its time is up.
  const create = jumps.createEngine.getMockImplementation();
  jumps.createEngine.mockImplementationOnce(create).mockImplementationOnce(() => new Promise(() => {}));
  const { simulation, watch, warningAfter } = await watching({}, jumps, 700);
  await simulation.step(5);
  await warningAfter(simulation.goTo(10 ** 6));
  await expect.poll(() => watch.uncheckedAfter.value, { timeout: 5000 }).toBeGreaterThanOrEqual(5);
  expect(await warningAfter(simulation.step())).toBeUndefined();
  await simulation.goTo(0);
  expect(watch.uncheckedAfter.value).toBeNull();

  // An edit before that point starts another course, which is checked afresh.
  await simulation.apply(TOUCH);
  await warningAfter(simulation.goTo(10 ** 6));
  await expect.poll(() => watch.witness.value?.lastExact).toBe(LAST_EXACT);
});

test('a pause in the middle of a jump raises no false alarm', async () => {
  const patches = [{ x: 16, y: 10, cells: BLOCK }];
  const { simulation, watch, warningAfter } = await watching({ patches }, alwaysJumping());
  const { engine } = simulation.state;
  const setGeneration = engine.setGeneration.bind(engine);
  engine.setGeneration = (generation) => {
    simulation.pause();
    return setGeneration(generation);
  };
  simulation.setGenerationsPerFrame(2 ** 20);
  expect(await warningAfter(simulation.run())).toBeUndefined();
  expect([simulation.state.generation, watch.uncheckedAfter.value]).toEqual([2 ** 20, null]);
});
