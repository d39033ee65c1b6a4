import { expect, test } from 'vitest';
import { usePages } from '../../../support/page.ts';

const open = usePages();

const R_PENTOMINO = '#N R-pentomino\nx = 3, y = 3\nb2o$2o$bo!';
const WARNING = /come round the 30×30 torus, so after generation \d+ it may differ/;

async function goTo(life, generation) {
  await life.openFolder('History');
  await life.control('Generation').fill(String(generation));
  await life.press('Go there');
  await life.expectStats({ generation });
}

test('a pattern that comes round is warned of, also after a reload, and runs true on the board that is offered', async () => {
  const life = await open();
  await life.pickFile(R_PENTOMINO);
  await life.expectStats({ population: 5 });
  await life.press('Start');
  await life.expectNotice(WARNING);
  await life.press('Pause');
  await goTo(life, 200);
  await life.reload();
  await life.expectNotice(WARNING);
  expect(await life.violations()).toEqual([]);

  await life.press('Go back and grow the board');
  await life.expectNotice('The board is now');
  await goTo(life, 1103);
  await life.expectStats({ population: 116 });

  await life.press('Undo');
  await life.expectStats({ size: '30×30', generation: 200 });
  await life.expectNotice(WARNING);
});
