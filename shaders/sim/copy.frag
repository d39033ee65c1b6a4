// Copies blocks from another texture.
#include write-block.glsl

uniform usampler2DArray tile;

uvec4 quadAt(ivec2 quad) {
  return readQuad(tile, quad);
}
