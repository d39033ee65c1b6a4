import { execFileSync } from 'node:child_process';
import { delimiter } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { commandLine } from '../../src/cli/shell.ts';
import { printable } from '../../src/cli/terminal.ts';

const installed = { argv: ['/bin/node', '/tools/torus-life'], argv0: 'node', env: { PATH: `/bin${delimiter}/tools` } };

test.skipIf(process.platform === 'win32')('a shell gives back every word as it was', () => {
  const unit = fc.constantFrom(...'a1 \'"\\$`!*?~#=%&;|<>(){}[]\n\t\u001b\u202eé😀');
  const words = fc.sample(fc.string({ unit }), { seed: 4, numRuns: 500 });
  const line = commandLine(words, { argv0: 'printf', argv: ['', '%s\\0'], env: {}, platform: 'linux' });
  expect(printable(line)).toBe(line);
  expect(execFileSync('bash', ['-c', line], { encoding: 'utf8' }).split('\0')).toEqual([...words, '']);
});

test('the program is named alone only where the user could type it so', () => {
  expect(commandLine(['run'], installed)).toBe('torus-life run');
  expect(commandLine(['run'], { ...installed, env: { PATH: '/bin' } })).toBe('node /tools/torus-life run');
  const underNpx = { ...installed, env: { ...installed.env, npm_command: 'exec' } };
  expect(commandLine(['run'], underNpx)).toBe('node /tools/torus-life run');
});

test('Windows gets its own quotes', () => {
  const line = commandLine(['C:\\a.json', "Bob's board.rle", "$it's.rle", '1,2'], { ...installed, platform: 'win32' });
  expect(line).toBe(`torus-life C:\\a.json "Bob's board.rle" '$it''s.rle' "1,2"`);
});
