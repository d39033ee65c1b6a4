import { afterAll, expect, test } from 'vitest';
import { ContextLostError, DeviceError } from '../../src/core/errors.ts';
import { GlContext } from '../../src/gl/context.ts';
import { Shader } from '../../src/gl/shader.ts';

const context = new GlContext();
afterAll(() => context.dispose());

test('the renderer is the driver’s own name, not the mask that the browser gives by default', () => {
  expect(context.gl.getParameter(context.gl.RENDERER)).toBe('WebKit WebGL');
  expect(context.renderer).toMatch(/^ANGLE \(.+\)$/);
});

const expected = import.meta.env.VITE_EXPECTED_RENDERER;

// A browser that cannot load the driver it was asked for silently takes another.
test.runIf(expected)('the GPU tests run on the renderer that VITE_EXPECTED_RENDERER names', () => {
  expect(context.renderer).toMatch(new RegExp(expected, 'i'));
});

test('a bad shader or a missing uniform is an error that names it', () => {
  const draw = (fragment) => context.draw(new Shader({ name: 'trial', fragment }), { target: null, uniforms: {} });
  expect(() => draw('void main() { nonsense; }')).toThrow(DeviceError);
  expect(() => draw('uniform vec4 tint; out vec4 colour; void main() { colour = tint; }')).toThrow(/"trial".*"tint"/);
});

test('a context that is lost while a shader compiles says so', async () => {
  const doomed = new GlContext();
  const compiling = doomed.prepare(new Shader({ name: 'trial', fragment: 'void main() {}' }));
  doomed.gl.getExtension('WEBGL_lose_context').loseContext();
  await expect(compiling).rejects.toThrow(ContextLostError);
  doomed.dispose();
});
