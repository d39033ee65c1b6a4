import { expect, test } from 'vitest';
import { EMPTY_BOARD, eventually, PHONE, usePages } from '../../support/page.ts';

const open = usePages();

test('a typed size outlasts drawing, but not the board that it was typed for', async () => {
  const life = await open();
  await life.openFolder('Board');
  await life.control('Width').fill('40');
  await life.clickCell({ x: 3, y: 3 });
  await life.expectStats({ population: 1 });
  expect(await life.control('Width').inputValue()).toBe('40');

  await life.pickFile('x = 3, y = 1, rule = B3/S23\n3o!');
  await life.expectNotice('The size 40×30 was not applied.');
  await life.press('Step');
  await life.expectStats({ size: '30×30', generation: 1, population: 3 });

  // Step is pressed while the next board is being made, so that its resize waits behind the load.
  await life.control('Width').fill('45');
  await life.button('Step').evaluate((step) => {
    const gl = WebGL2RenderingContext.prototype;
    const { createTexture } = gl;
    gl.createTexture = function () {
      gl.createTexture = createTexture;
      queueMicrotask(() => step.click());
      return createTexture.call(this);
    };
  });
  await life.pickFile('x = 2, y = 2, rule = B3/S23:T30,30\n2o$2o!');
  await life.expectStats({ size: '30×30', generation: 1, population: 4 });
  await life.expectNotice('The size 45×30 was not applied.');

  await life.control('Height').fill('50');
  await life.press('Clear');
  await life.expectStats({ size: '30×50', population: 0 });
  await life.expectNotice(/^$/);
});

test('what goes out of sight unapplied is dropped with a notice, and blocks nothing', async () => {
  const life = await open(EMPTY_BOARD, PHONE);
  await life.openFolder('Board');
  await life.control('Width').fill('40');
  await life.control('Rule').fill('B9');
  await life.press('Less');
  await life.expectNotice('Rule is still B3/S23: "B9" was not applied.');
  await life.press('Step');
  await life.expectStats({ size: '30×30', generation: 1 });
  await life.press('Resize to 40×30');
  await life.expectStats({ size: '40×30' });

  await life.openFolder('Board');
  await life.control('Density').fill('lots');
  await life.press('Board');
  await life.expectNotice('Density is still 1/3');
  await life.press('Randomize');
  await eventually(() => life.stat('population')).toMatch(/^[1-9]/);
});

test('Enter starts from Iterations, Undo works from a field, and a cancelled resize leaves a run going', async () => {
  const life = await open('size=30x30&cells=2o$2o&paused');
  const rule = life.control('Rule');
  await life.control('Iterations').fill('3');
  await life.type('Enter');
  await life.expectStats({ generation: 3 });
  await life.control('Iterations').fill('0');

  await life.openFolder('Board');
  await rule.fill('B36/S23');
  await life.type('Enter');
  await life.expectStats({ rule: 'B36/S23' });
  await life.type('End', '4', 'Control+z');
  expect(await rule.inputValue()).toBe('B36/S23');
  await life.type('Enter', 'Control+z');
  await life.expectStats({ rule: 'B3/S23' });
  expect(await rule.inputValue()).toBe('B3/S23');

  await life.press('Start');
  await life.control('Width').fill('1');
  await life.press('Resize');
  await life.page.getByText('Drop 2 live cells?').waitFor();
  const generation = Number(await life.stat('generation'));
  await life.answer('Cancel');
  await eventually(async () => Number(await life.stat('generation'))).toBeGreaterThan(generation + 1);
  await life.expectStats({ size: '30×30' });
});
