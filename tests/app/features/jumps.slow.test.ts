import { describe, expect, test } from 'vitest';
import { Bitmap } from '../../../src/core/bitmap.ts';
import { cpuEngines } from '../../../src/engines/cpu/engine.ts';
import { GLIDER } from '../../support/boards.ts';
import { expectBoard, follow, goToGeneration, untilAutosaved } from '../../support/history.ts';
import { eventually, listLiveCells, PHONE, usePages } from '../../support/page.ts';

const open = usePages();
const SIZE = { width: 301, height: 203 };
const GLIDER_LINK = 'size=301x203&cells=bo$2bo$3o&paused';
const BILLION = 10 ** 9;
const FROM_60_TO_MAX = Array(7).fill('+');

/** A glider goes one cell down and right every four generations, so no engine need go far to say where it is. */
async function gliderAt(generation) {
  const laps = Math.floor(generation / 4);
  const engine = await cpuEngines()({ ...SIZE, generation: 4 * laps });
  await engine.write({ x: laps, y: laps }, GLIDER);
  await engine.step(generation % 4);
  return engine;
}

const expectGliderAt = async (life, generation) => expectBoard(life, await gliderAt(generation));
const generationOf = async (life) => Number(await life.stat('generation'));

async function jumpEditGoBackAndReload(open) {
  const life = await open(GLIDER_LINK);
  await goToGeneration(life, BILLION);
  await expectGliderAt(life, BILLION);

  // A blinker, drawn far from the glider.
  const edited = await gliderAt(BILLION);
  const at = { x: ((BILLION / 4) % 301) - 40, y: 100 };
  await life.dragCells(at, { ...at, x: at.x + 2 });
  await edited.write(at, Bitmap.fromRows(['OOO']));
  await expectBoard(life, edited);
  await goToGeneration(life, BILLION + 9);
  await expectBoard(life, edited, BILLION + 9);

  await untilAutosaved(life, { generation: BILLION + 9 });
  await life.reload();
  await expectBoard(life, edited);
  await life.press('Undo');
  await expectGliderAt(life, BILLION);
  await life.press('Back');
  await expectGliderAt(life, BILLION - 1);
  await goToGeneration(life, 123_456_789);
  await expectGliderAt(life, 123_456_789);
  await life.press('Redo');
  await expectBoard(life, edited);
}

test('a jump of a billion generations can be edited, gone back through and reloaded', () =>
  jumpEditGoBackAndReload(open));

describe('without WebGL', () => {
  const openOnCpu = usePages(['--disable-3d-apis']);
  test('the same holds', () => jumpEditGoBackAndReload(openOnCpu));
});

test('past Max a run jumps, and the status line, the plot and the watch say so', async () => {
  const life = await open(GLIDER_LINK);
  await life.type('c', ...FROM_60_TO_MAX, ...Array(7).fill('+'));
  expect(await life.control('Speed').getAttribute('aria-valuetext')).toBe('2²⁰/frame');
  await life.press('Start');
  await life.expectStats({ method: 'by jumps of 1,048,576' });
  await eventually(() => generationOf(life)).toBeGreaterThan(5 * 2 ** 20);
  await life.press('Pause');
  await life.expectStats({ method: '', speed: 0 });
  await expectGliderAt(life, await generationOf(life));
  expect(await life.page.locator('.plot-note').textContent()).toMatch(/^Jumps skipped generations between [\d,]+ and/);
  await life.openFolder('Understand');
  await life.page.getByText(/Jumps skipped .* (gone unnoticed|settled among them)/).waitFor();
  expect(await life.violations()).toEqual([]);

  await life.reload();
  expect(await life.control('Speed').getAttribute('aria-valuetext')).toBe('Max');
});

test('past Max a soup goes on step by step', async () => {
  const life = await open('size=1024&rule=B34/S34&density=0.5&seed=1&paused');
  await life.type(...FROM_60_TO_MAX, '+', '+', '+', 'Space');
  await life.expectStats({ method: 'step by step' });
  await eventually(() => generationOf(life)).toBeGreaterThan(100);
});

test('a jump that is cancelled names the generation at which the board is whole', async () => {
  // Two gliders on opposite courses, which meet only after thousands of laps.
  const life = await open('size=16383x16384&cells=bo8000b3o$2bo7999bo$3o8000bo&paused');
  await life.openFolder('History');
  await life.control('Generation').fill('1e15');
  await life.press('Go there');
  await eventually(() => life.stat('method')).toMatch(/^by jumps, now at [\d,]{9,}$/);
  await life.press('Cancel');
  await life.expectNotice(/Stopped at generation/);
  const generation = await generationOf(life);
  await life.expectNotice(`Stopped at generation ${generation.toLocaleString('en-US')}.`);
  await life.expectStats({ population: 10, method: '' });
});

test('a link made after a jump opens at once, on a phone too', async () => {
  const life = await open('size=64x48&density=0.4&seed=3&paused');
  await goToGeneration(life, BILLION + 1);
  const cells = listLiveCells(await life.cells());
  await life.press('Share');
  await life.expectNotice('Link copied.');
  const address = await life.page.evaluate(() => navigator.clipboard.readText());
  const phone = await open(undefined, PHONE);
  await follow(phone, new URL(address).hash);
  await phone.expectStats({ generation: BILLION + 1, population: cells.length });
  await phone.openFolder('History');
  expect(await phone.liveCells()).toEqual(cells);
});

test('a pattern from the plane that comes round during a jump is warned of', async () => {
  const life = await open('size=300x200&density=0&paused');
  await life.pickFile('x = 12, y = 3\nbo8b2o$2bo7b2o$3o!');
  await life.expectStats({ population: 9 });
  await goToGeneration(life, BILLION);
  await life.expectNotice(/has come round the 300×200 torus, so after generation 7\d\d /);
});

test('without workers, Go there steps, and still warns of a pattern that comes round', async () => {
  const life = await open('size=300x200&density=0&paused', { initScript: () => void delete window.Worker });
  await life.pickFile('x = 12, y = 3\nbo8b2o$2bo7b2o$3o!');
  await life.expectStats({ population: 9 });
  await goToGeneration(life, 70_000);
  await life.expectNotice(/^The pattern has come round the 300×200 torus/);
});
