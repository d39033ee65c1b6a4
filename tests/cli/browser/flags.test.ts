import { expect, test } from 'vitest';
import { browserArguments, hardwareDrivers } from '../../../src/cli/browser/flags.ts';

test("the user's flags come last, so they win, and a driver that the user names is the only one tried", () => {
  const machine = { platform: 'win32', env: { TORUS_LIFE_BROWSER_ARGS: ' --use-angle=swiftshader  --other ' } };
  expect(browserArguments(['--use-angle=vulkan'], machine).slice(-3)).toEqual([
    '--use-angle=vulkan',
    '--use-angle=swiftshader',
    '--other',
  ]);
  expect(hardwareDrivers(machine)).toEqual([]);
});

test.each(['win32', 'darwin'])('on %s the browser is told to use a GPU, and the stronger of two', (platform) => {
  const machine = { platform, env: {} };
  const [driver] = hardwareDrivers(machine);
  expect(browserArguments(driver, machine)).toEqual(
    expect.arrayContaining(['--enable-gpu', '--force_high_performance_gpu']),
  );
});
