import { expect, test } from 'vitest';
import { copyBlob, copyText } from '../../../src/app/services/system-clipboard.ts';

/** A browser that, like Safari, lets the clipboard be written only until the handler of a press returns. */
function strictBrowser() {
  let isPressed = false;
  const held = {};
  const write = async ([{ contents }]) => {
    if (!isPressed) throw new DOMException('Not allowed.', 'NotAllowedError');
    for (const [type, content] of Object.entries(contents)) held[type] = await (await content).text();
  };
  class ClipboardItem {
    constructor(contents) {
      this.contents = contents;
    }
  }
  const press = (handler) => {
    isPressed = true;
    const result = handler();
    isPressed = false;
    return result;
  };
  return { navigator: { clipboard: { write } }, ClipboardItem, press, held };
}

const later = (value) => new Promise((resolve) => setImmediate(resolve, value));

test('content that is ready only after the press is still copied', async () => {
  const browser = strictBrowser();
  expect(await browser.press(() => copyText(later('a link'), browser))).toBe(true);
  expect(await browser.press(() => copyBlob('image/png', later(new Blob(['pixels'])), browser))).toBe(true);
  expect(browser.held).toEqual({ 'text/plain': 'a link', 'image/png': 'pixels' });
});

test('a refusal, or a page without a clipboard, is no error', async () => {
  expect(await copyText(later('a link'), strictBrowser())).toBe(false);
  expect(await copyText(later('a link'), { navigator: {} })).toBe(false);
  expect(await copyBlob('image/png', later(new Blob([])), { navigator: {} })).toBe(false);
});

test('a failure to make the content is not mistaken for a refusal', async () => {
  const failure = new Error('Cancelled.');
  const browser = strictBrowser();
  await expect(browser.press(() => copyText(Promise.reject(failure), browser))).rejects.toBe(failure);
  await expect(copyText(Promise.reject(failure), { navigator: {} })).rejects.toBe(failure);
});

test('a browser without ClipboardItem gets the text when it is ready', async () => {
  const written = [];
  const clipboard = { writeText: async (text) => written.push(text) };
  expect(await copyText(later('a link'), { navigator: { clipboard } })).toBe(true);
  expect(written).toEqual(['a link']);
});
