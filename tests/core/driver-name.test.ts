import { expect, test } from 'vitest';
import { isSoftwareDriver, qualifyDriverName } from '../../src/core/driver-name.ts';

const CAVEAT = ' (only a class: this browser does not name the device)';

test.each([
  ['ANGLE (Google, Vulkan 1.3.0 (SwiftShader Device (Subzero) (0x0000C0DE)), SwiftShader driver)', true, ''],
  ['ANGLE (Mesa/X.org, llvmpipe (LLVM 15.0.6 256 bits), OpenGL ES 3.2)', true, ''],
  ['ANGLE (Mesa, softpipe, OpenGL 3.3)', true, ''],
  ['ANGLE (Microsoft, Microsoft Basic Render Driver Direct3D11 vs_5_0 ps_5_0, D3D11)', true, ''],
  ['Apple Software Renderer', true, ''],
  ['llvmpipe, or similar', true, CAVEAT],
  ['NVIDIA GeForce GTX 980, or similar', false, CAVEAT],
  ['Apple GPU', false, CAVEAT],
  ['ANGLE (Apple, ANGLE Metal Renderer: Apple M2, Unspecified Version)', false, ''],
])('what "%s" tells', (name, isSoftware, caveat) => {
  expect(qualifyDriverName(name)).toBe(name + caveat);
  expect(isSoftwareDriver(qualifyDriverName(name))).toBe(isSoftware);
});
