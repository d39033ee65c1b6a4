// How a tile of the board lies in its texture. src/engines/gpu/layout.ts says how the board is cut into tiles.
//
// A word is 32 cells of one row, the leftmost in bit 0. A texel is a quad: the words of four rows, one a channel.
// The texture is an array of LAYERS layers (4, or 2 on some drivers). The quads at one position in all layers, top to
// bottom, make a block, so that one fragment writes 32×16 cells. The tile's own cells start at (0, 0). What lies past
// them is margin or rubbish, which readers must mask out.
#include bits.glsl

// The cells from x = 32·quad.x and y = 4·quad.y. The position must lie in the texture.
uvec4 readQuad(usampler2DArray tile, ivec2 quad) {
  return texelFetch(tile, ivec3(quad.x, quad.y >> (LAYERS / 2), quad.y & (LAYERS - 1)), 0);
}

// The cells from x = 32·column in row y.
uint readWord(usampler2DArray tile, int column, int y) {
  uvec4 quad = readQuad(tile, ivec2(column, y >> 2));
  uvec2 pair = (y & 2) == 0 ? quad.xy : quad.zw;
  return (y & 1) == 0 ? pair.x : pair.y;
}

// The bits of a quad whose cells lie in the rectangle from `first` up to, but not including, `end`.
uvec4 quadMask(ivec2 quad, ivec2 first, ivec2 end) {
  uint columns = bitsBetween(first.x - 32 * quad.x, end.x - 32 * quad.x);
  int above = first.y - 4 * quad.y;
  int below = end.y - 4 * quad.y;
  return uvec4(
    above <= 0 && below > 0 ? columns : 0u,
    above <= 1 && below > 1 ? columns : 0u,
    above <= 2 && below > 2 ? columns : 0u,
    above <= 3 && below > 3 ? columns : 0u
  );
}
