// Times writing and reading a soup in each format, with no engine. After `npm run build`:
//   node tests/formats/speed.mjs SIDE [FORMAT...]
import { randomFillSync } from 'node:crypto';
import { mkdtempSync, openAsBlob, rmSync, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Bitmap, parseRule, readPattern, writeBoard } from '../../dist/library/index.js';

const [sideText = '4096', ...chosen] = process.argv.slice(2);
const side = Math.ceil(Number(sideText) / 256) * 256;
const band = new Bitmap(side, 256);

const board = {
  width: side,
  height: side,
  rule: parseRule('Life'),
  generation: 0,
  async *bands() {
    for (let y = 0; y < side; y += band.height) {
      // Fresh cells each time, or macrocell would find the bands equal.
      randomFillSync(band.words);
      yield { x: 0, y, cells: band };
    }
  },
};

async function secondsFor(work) {
  const start = performance.now();
  await work();
  return Number(((performance.now() - start) / 1000).toFixed(2));
}

const folder = mkdtempSync(join(tmpdir(), 'torus-life-files-'));
const results = {};
try {
  for (const format of chosen.length > 0 ? chosen : ['snapshot', 'rle', 'plaintext', 'life106', 'macrocell', 'npy']) {
    const path = join(folder, format);
    let pattern;
    results[format] = {
      'write, s': await secondsFor(() => writeFile(path, writeBoard(board, format))),
      'check, s': await secondsFor(async () => (pattern = await readPattern(await openAsBlob(path)))),
      'decode, s': await secondsFor(async () => {
        for await (const _patch of pattern.patches());
      }),
      MB: Number((statSync(path).size / 1e6).toFixed(1)),
    };
  }
} finally {
  rmSync(folder, { recursive: true });
}
console.table(results);
console.log(`A ${side}² soup of density 1/2. Peak memory: ${Math.round(process.resourceUsage().maxRSS / 1024)} MiB.`);
