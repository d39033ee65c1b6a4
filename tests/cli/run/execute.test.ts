import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { execute } from '../../../src/cli/run/execute.ts';
import { createReferenceEngine } from '../../../src/engines/reference/engine.ts';
import { writeBoard } from '../../../src/formats/write.ts';
import { temporaryFolder } from '../../support/command.ts';

test('a file that cannot be written after the run does not cost the others', async () => {
  const folder = temporaryFolder();
  const encode = (engine) => writeBoard(engine, 'rle');
  const stills = ['gone/a.rle', 'b.rle'].map((name) => ({ name: join(folder, name), encode }));
  const engine = await createReferenceEngine({ width: 4, height: 4 });
  await expect(execute(engine, { generations: 1, outputs: { stills } })).rejects.toThrow(/^Cannot write .*a\.rle/);
  expect(readdirSync(folder)).toEqual(['b.rle']);
});
