/**
 * A fast GPU, modelled: a stand-in for WebGL that runs no shader, but takes virtual time over each draw. The real engine
 * runs on it, so tests can see how the run loop treats a device that we do not have.
 */
import { onTestFinished, vi } from 'vitest';
import { GpuDevice } from '../../src/engines/gpu/device.ts';

const MS_TO_ISSUE_A_DRAW = 0.004;
const MS_TO_YIELD = 0.05;
const CELLS_PER_BLOCK = 512;
const BLOCKS_PER_PARCEL = 16;

/** When each browser shows a fence that the GPU passed at some time. */
export const FENCES = {
  Chrome: (passedAt) => passedAt + 1,
  Firefox: (passedAt) => 4 * Math.ceil(passedAt / 4),
};

/** Time passes only when nothing is left to do but wait. */
class VirtualTime {
  now = 0;
  #timers = [];

  sleep(ms) {
    if (this.#timers.length === 0) setImmediate(() => this.#wakeFirst());
    return new Promise((wake) => {
      const at = this.now + ms;
      this.#timers.splice(this.#timers.findLastIndex((timer) => timer.at <= at) + 1, 0, { at, wake });
    });
  }

  #wakeFirst() {
    const { at, wake } = this.#timers.shift();
    this.now = Math.max(this.now, at);
    if (this.#timers.length > 0) setImmediate(() => this.#wakeFirst());
    wake();
  }
}

/** The numbers that twgl.js has its own copies of. Any other constant stands for itself, by name. */
const CONSTANTS = {
  LINK_STATUS: 0x8b82,
  FRAGMENT_SHADER: 0x8b30,
  VERTEX_SHADER: 0x8b31,
  TEXTURE_2D: 0x0de1,
  TEXTURE_2D_ARRAY: 0x8c1a,
  RGBA8: 0x8058,
  R32UI: 0x8236,
  RG32UI: 0x823c,
  RGBA32UI: 0x8d70,
};

/** twgl.js knows a texture by its class. */
class WebGLTexture {
  [Symbol.toStringTag] = 'WebGLTexture';
}

/**
 * Gives a device that steps `rate` cells a second, and counts of what it has done. A check finds that a parcel changes
 * and never repeats if `isActive(column, row)`, and that the rest are empty. A board must fit one tile.
 */
export function modelGpu({ rate, browser, isActive = () => true }) {
  const time = new VirtualTime();
  const model = { rate, isActive, cellUpdates: 0, now: () => time.now };
  let [program, viewport, corners, parcels, packBuffer] = [];
  let [unflushedMs, idleAt] = [0, 0];
  const flush = () => {
    idleAt = Math.max(idleAt, time.now) + unflushedMs;
    unflushedMs = 0;
  };

  const methods = {
    getParameter: (name) => ({ RENDERER: 'Model', MAX_TEXTURE_SIZE: 16_384, VERSION: 'WebGL 2.0' })[name],
    getProgramParameter: (_, name) => Number(name === CONSTANTS.LINK_STATUS),
    createTexture: () => new WebGLTexture(),
    getActiveUniforms: () => [],
    getAttachedShaders: () => [],
    getExtension: () => null,
    isContextLost: () => false,
    checkFramebufferStatus: () => 'FRAMEBUFFER_COMPLETE',
    shaderSource: (shader, source) => Object.assign(shader, { source }),
    attachShader(target, { source }) {
      target.generations ??= source.match(/#define GENERATIONS (\d)/)?.[1];
      target.isCheck ||= source.includes('isEarlierACopy');
    },
    useProgram(used) {
      program = used;
    },
    viewport(_x, _y, width, height) {
      viewport = width * height;
    },
    bindBuffer(target, buffer) {
      if (target === 'PIXEL_PACK_BUFFER') packBuffer = buffer;
    },
    bufferData(target, data) {
      if (target === 'ARRAY_BUFFER') corners = data;
    },
    texImage2D(...parameters) {
      if (parameters[2] === CONSTANTS.RG32UI) parcels = parameters.at(-1);
    },
    drawArrays() {
      const blocks = viewport * shareCovered(corners) * (program.isCheck ? BLOCKS_PER_PARCEL : 1);
      // Any other shader is taken to cost as much for a block as the longest pass does.
      const updates = blocks * CELLS_PER_BLOCK * (program.generations ?? 4);
      if (program.generations) model.cellUpdates += updates;
      unflushedMs += (1000 * updates) / rate;
      time.now += MS_TO_ISSUE_A_DRAW;
    },
    readPixels() {
      if (program.isCheck) packBuffer.answers = answersFor(parcels, model.isActive);
    },
    getBufferSubData: (_target, _offset, values) => values.set(packBuffer.answers ?? []),
    flush,
    fenceSync() {
      flush();
      return { seenAt: FENCES[browser](idleAt) };
    },
    getSyncParameter: ({ seenAt }) => (time.now >= seenAt ? 'SIGNALED' : 'UNSIGNALED'),
  };
  const gl = new Proxy(
    { ...CONSTANTS, ...methods },
    {
      get(known, name) {
        known[name] ??= /^[A-Z]/.test(name) ? name : () => ({});
        return known[name];
      },
    },
  );

  vi.stubGlobal('WebGLTexture', WebGLTexture);
  model.device = new GpuDevice({
    canvas: Object.assign(new EventTarget(), { getContext: () => gl }),
    tab: { isHidden: () => false, sleep: (ms) => time.sleep(ms), yieldToEvents: () => time.sleep(MS_TO_YIELD) },
    clock: model.now,
    tuning: { circuit: 'two-input' },
  });
  onTestFinished(() => {
    model.device.dispose();
    vi.unstubAllGlobals();
  });
  return model;
}

/** Of the viewport, by one triangle over all of it or by two for each area. */
function shareCovered(corners) {
  if (corners.length === 6) return 1;
  let share = 0;
  for (let at = 0; at < corners.length; at += 12) {
    share += ((corners[at + 10] - corners[at]) * (corners[at + 11] - corners[at + 1])) / 4;
  }
  return share;
}

/** As shaders/sim/activity.frag would give them, naming the first row of quads in each active parcel. */
function answersFor(parcels, isActive) {
  const answers = new Uint32Array(2 * parcels.length);
  for (let at = 0; at < parcels.length; at += 2) {
    if (isActive(parcels[at], parcels[at + 1])) answers.fill(0x1000f, 2 * at, 2 * at + 3);
  }
  return answers;
}
