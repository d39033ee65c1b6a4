import probeSource from '../../../shaders/sim/derivative-probe.frag';
import { isSoftwareDriver } from '../../core/driver-name.ts';
import type { GlContext } from '../../gl/context.ts';
import { Shader } from '../../gl/shader.ts';

const PROBE = new Shader({ name: 'derivative probe', fragment: probeSource });
/** Its edges cut through pairs of fragments, as those of a step's areas may. */
const PROBED_AREA = { x: 1, y: 1, width: 6, height: 6 };

/**
 * Whether the step's fragments should share their edges (shaders/sim/neighbours.glsl). It pays where a read is a call
 * of a function, not on a GPU with its texture units. llvmpipe passes the probe, and SwiftShader does not.
 */
export function shouldShareEdges(context: GlContext): boolean {
  if (!isSoftwareDriver(context.renderer)) return false;
  const target = context.createTexture({ name: 'probe', width: 8, height: 8, format: 'RGBA32UI' });
  try {
    context.draw(PROBE, { target, areas: [PROBED_AREA], uniforms: {} });
    return context.readAtOnce(target, PROBED_AREA).every((isExact) => isExact === 1);
  } finally {
    target.dispose();
  }
}
