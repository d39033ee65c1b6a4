import { expect, test } from 'vitest';
import { collectBlob, fileNameFor } from '../../../src/app/services/download.ts';

test('chunks of any size come out whole, even from a writer that reuses its buffer', async () => {
  const lengths = [0, 3, 8 * 2 ** 20 - 3, 1, 17 * 2 ** 20, 5];
  const buffer = new Uint8Array(Math.max(...lengths));
  function* chunks() {
    for (const [index, length] of lengths.entries()) yield buffer.subarray(0, length).fill(index);
  }
  const bytes = Buffer.from(await (await collectBlob(chunks())).arrayBuffer());
  expect(bytes.equals(Buffer.concat(lengths.map((length, index) => Buffer.alloc(length, index))))).toBe(true);
});

test.each([
  ['Gosper glider gun', 'gosper-glider-gun-gen-7.rle'],
  ['../../Über <b>', 'über-b-gen-7.rle'],
  ['???', 'torus-life-gen-7.rle'],
  [undefined, 'torus-life-gen-7.rle'],
])('a board named %s is saved as %s', (name, fileName) => {
  expect(fileNameFor({ description: { name }, generation: 7 }, 'rle')).toBe(fileName);
});
