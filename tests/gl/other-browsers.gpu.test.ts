/** Chromium's own WebGL, given the ways of other browsers and drivers through the canvas that a context is made on. */
import { expect, onTestFinished, test, vi } from 'vitest';
import { GlContext } from '../../src/gl/context.ts';
import { THIS_TAB } from '../../src/gl/polling.ts';
import { Shader } from '../../src/gl/shader.ts';

const SHADER = new Shader({ name: 'trial', fragment: 'out vec4 colour; void main() { colour = vec4(1); }' });

/** Each of `changes` replaces the method of its name, and is given the real one before its arguments. */
function contextWith(changes, options = {}) {
  const canvas = document.createElement('canvas');
  const gl = canvas.getContext('webgl2');
  for (const [name, change] of Object.entries(changes)) {
    const real = gl[name].bind(gl);
    gl[name] = (...args) => change(real, ...args);
  }
  const context = new GlContext({ canvas, ...options });
  onTestFinished(() => context.dispose());
  return context;
}

test("Firefox's name for the renderer is given as only a class", () => {
  const name = 'NVIDIA GeForce GTX 980, or similar';
  const context = contextWith({
    getParameter: (real, key) => (key === WebGL2RenderingContext.RENDERER ? name : real(key)),
  });
  expect(context.renderer).toMatch(`${name} (only a class`);
});

test.each([
  ['blocks the page waits for a warning, once', null, ['warned', 'compiled', 'linked', 'withdrawn']],
  [
    'runs aside needs no warning',
    { COMPLETION_STATUS_KHR: WebGL2RenderingContext.LINK_STATUS },
    ['compiled', 'linked'],
  ],
])('compiling that %s', async (_case, extension, expected) => {
  const events = new Set();
  let warnings = 0;
  const noting = (event) => (real, object) => events.add(event) && real(object);
  const warnOfFreeze = async (freeze) => {
    warnings++;
    await new Promise(requestAnimationFrame);
    events.add('warned');
    return freeze().finally(() => events.add('withdrawn'));
  };
  const getExtension = (real, name) => (name === 'KHR_parallel_shader_compile' ? extension : real(name));
  const changes = { getExtension, compileShader: noting('compiled'), linkProgram: noting('linked') };
  const context = contextWith(changes, { warnOfFreeze });
  await Promise.all([context.prepare(SHADER), context.prepare(SHADER)]);
  await context.prepare(SHADER);
  expect([...events]).toEqual(expected);
  expect(warnings).toBe(extension ? 0 : 1);
});

/** A GPU with much to do: it gets past a fence only when a read has to wait for something written after the fence. */
function busyMetal() {
  const { SIGNALED, UNSIGNALED } = WebGL2RenderingContext;
  const writtenSinceFence = new Set();
  let bound = null;
  let isPastFence = false;
  return {
    bindFramebuffer(real, target, framebuffer) {
      bound = framebuffer;
      real(target, framebuffer);
    },
    fenceSync(real, ...args) {
      writtenSinceFence.clear();
      isPastFence = false;
      return real(...args);
    },
    clearBufferuiv(real, ...args) {
      writtenSinceFence.add(bound);
      real(...args);
    },
    readPixels(real, ...args) {
      if (!writtenSinceFence.has(bound)) throw new Error('This read would come back at once.');
      isPastFence = true;
      real(...args);
    },
    getSyncParameter: () => (isPastFence ? SIGNALED : UNSIGNALED),
  };
}

test('a hidden tab waits for Metal with a read that blocks, and keeps nothing for it', async () => {
  const tab = { ...THIS_TAB, isHidden: () => true, sleep: () => expect.unreachable('A timer would take a second.') };
  const context = contextWith(busyMetal(), { tab });
  const before = context.objects.counts();
  await context.finish();
  await context.finish('relaxed');
  expect(context.gl.getError()).toBe(context.gl.NO_ERROR);
  expect(context.objects.counts()).toEqual(before);
});

test('a hidden tab stops spinning, and sleeps, on a driver whose reads never block', async () => {
  const tab = { ...THIS_TAB, isHidden: () => true, sleep: vi.fn() };
  const { SIGNALED, UNSIGNALED } = WebGL2RenderingContext;
  const getSyncParameter = () => (tab.sleep.mock.calls.length < 3 ? UNSIGNALED : SIGNALED);
  await expect(contextWith({ getSyncParameter }, { tab }).finish('relaxed')).resolves.toBeUndefined();
});
