import { expect, test } from 'vitest';
import { usePages } from '../../../support/page.ts';

const open = usePages();

/** Safari's rule: the clipboard can be written only while a press is being handled. */
function refuseLateWrites() {
  for (const name of ['write', 'writeText']) {
    const write = navigator.clipboard[name].bind(navigator.clipboard);
    navigator.clipboard[name] = (content) =>
      window.event?.type === 'click'
        ? write(content)
        : Promise.reject(new DOMException('Too late.', 'NotAllowedError'));
  }
}

test('Share copies within the press, though the link must first be read from the GPU', async () => {
  const life = await open('size=30x30&cells=3o&paused', { initScript: refuseLateWrites });
  await life.press('Share');
  await life.expectNotice('Link copied.');
  expect(await life.page.evaluate(() => navigator.clipboard.readText())).toMatch('cells=3o');
});

test('without a clipboard, Share shows the link', async () => {
  const life = await open('size=30x30&cells=3o&paused', { initScript: () => delete Navigator.prototype.clipboard });
  await life.press('Share');
  expect(await life.control('Link').inputValue()).toMatch('cells=3o');
});
