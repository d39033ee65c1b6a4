import { DeviceError } from '../../core/errors.ts';
import { Simulation } from '../../simulation/simulation.ts';
import { cpuRefusalOf, type Device, type Gpu, jumpEngines, openCpuDevice, openGpuDevice } from '../device.ts';
import { faultOfDriver, LOST_FOR_GOOD, rememberedTrouble } from '../gpu-trouble.ts';
import type { Settings } from '../services/settings.ts';

/** Stands in until the first real board is made. */
const PLACEHOLDER_BOARD = { width: 1, height: 1 };

/** Starts a simulation on the GPU if there is one that works, and otherwise on the CPU. */
export async function startOnFirstDevice(
  settings: Settings,
  onError: (error: unknown) => void,
): Promise<{ device: Device; simulation: Simulation }> {
  const startOn = async (device: Device): Promise<{ device: Device; simulation: Simulation }> => ({
    device,
    simulation: await Simulation.create(device.createEngine, PLACEHOLDER_BOARD, { createEngine: jumpEngines() }),
  });
  const trouble = rememberedTrouble(settings);
  if (trouble.value === 'lost-at-start') {
    trouble.value = 'none';
    return startOn(openCpuDevice(LOST_FOR_GOOD, onError));
  }

  let gpu: Gpu | undefined;
  try {
    gpu = openGpuDevice(onError);
    // The first board does not usually wait for the self-test, but a driver that has failed it must pass it first.
    const fault = trouble.value === 'wrong-driver' && (await faultOfDriver(gpu));
    if (fault) throw new DeviceError(fault);
    trouble.value = 'none';
    return await startOn(gpu);
  } catch (error) {
    if (!(error instanceof DeviceError)) throw error;
    gpu?.dispose();
    const refusal = cpuRefusalOf(PLACEHOLDER_BOARD);
    if (refusal) throw new DeviceError(`${error.message} ${refusal.message}`);
    return startOn(openCpuDevice(error.message, onError));
  }
}
