import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { COMMAND, runCommand, runForJson, temporaryFolder } from '../../support/command.ts';
import { pythonWithNumpy } from '../../support/numpy.ts';

test.skipIf(!pythonWithNumpy)("the manual's round trip through NumPy prints what it says", () => {
  const [, program] = /```python\n(.*?)```/s.exec(readFileSync('docs/grids.md', 'utf8'));
  const local = program.replace('npx torus-life', `'${process.execPath}' '${COMMAND}'`);
  const { stdout, stderr } = spawnSync(pythonWithNumpy, ['-c', local], { cwd: temporaryFolder(), encoding: 'utf8' });
  expect(stdout.trim().split('\n').at(-1), stderr).toBe(/# (\[\[.*)/.exec(program)[1]);
});

test('an array runs on its own torus, and its .npy and PNG go on from there', async () => {
  const cwd = temporaryFolder();
  const run = (line, input) => runForJson(`run ${line} --engine cpu`.split(' '), { cwd, input });
  const input = '0;1;0;0;0;0\r\n0;0;1;0;0;0\r\n1;1;1;0;0;0\r\n0;0;0;0;0;0\r\n0;0;0;0;0;0\r\n';
  const { hash } = await run('- -n 20', input);
  expect(await run('- -n 9 -o a.npy.gz -o a.png --scale 3 --theme purple', input)).toMatchObject({
    width: 6,
    height: 5,
    warnings: [],
  });
  for (const file of ['a.npy.gz', 'a.png']) expect(await run(`${file} -n 11`)).toMatchObject({ hash, warnings: [] });
});

test('a rule that does not run is refused with no advice, and a surface with its own rule', async () => {
  const refusalOf = async (rule) =>
    (await runCommand(['run', '-'], { input: `x = 1, y = 1, rule = ${rule}\no!` })).stderr;
  expect(await refusalOf('tlife')).toMatch(/^error: (?!.*(B3|--rule)).*"tlife"/);
  expect(await refusalOf('B36/S23:K9,9*')).toContain('pass --rule B36/S23');
});
