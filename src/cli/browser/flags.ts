import { existsSync } from 'node:fs';
import { type Machine, thisMachine } from './machine.ts';

const STAY_OFFLINE = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--no-first-run',
  '--disable-quic',
];

/** Without this flag, Chromium offers no WebGL on a machine that has no usable GPU. */
const ALLOW_SOFTWARE = '--enable-unsafe-swiftshader';

/** Headless Chromium ignores the GPU unless told. On Linux without a display, this flag crashes its GPU process. */
const USUAL_DRIVER = ['--enable-gpu'];
const DRIVERS_WITHOUT_DISPLAY = ['gl-egl', 'vulkan'].map((backend) => [
  '--use-gl=angle',
  `--use-angle=${backend}`,
  '--ignore-gpu-blocklist',
]);
/** Of two GPUs, Chromium takes the weaker, and heeds a page that asks for the other only on macOS. */
const STRONGER_GPU = '--force_high_performance_gpu';
const LINUX_GPU_DEVICES = ['/dev/dri/renderD128', '/dev/nvidiactl', '/dev/dxg'];

/** The flags for a headless browser. Without a `driver` it draws in software. The user's flags come last, and win. */
export function browserArguments(driver: readonly string[] = [], machine: Machine = thisMachine()): string[] {
  return [...STAY_OFFLINE, ALLOW_SOFTWARE, STRONGER_GPU, ...driver, ...userArguments(machine)];
}

/** Sets of flags that may reach a real GPU on this machine, best first. None if the user has chosen a driver. */
export function hardwareDrivers(machine: Machine = thisMachine()): string[][] {
  if (userArguments(machine).some((flag) => /^--(use-angle|use-gl|disable-gpu)(=|$)/.test(flag))) return [];
  if (machine.platform !== 'linux') return [USUAL_DRIVER];
  if (!LINUX_GPU_DEVICES.some((device) => existsSync(device))) return [];
  return machine.env.DISPLAY ? [USUAL_DRIVER, ...DRIVERS_WITHOUT_DISPLAY] : DRIVERS_WITHOUT_DISPLAY;
}

function userArguments({ env }: Machine): string[] {
  return (env.TORUS_LIFE_BROWSER_ARGS ?? '').split(/\s+/).filter(Boolean);
}
