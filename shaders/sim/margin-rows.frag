// Refreshes the margins at a tile's top and bottom.
#include margin.glsl

// The four rows from any y. Those outside the texture are rubbish.
// Adding 64 keeps the number positive while it is shifted.
uvec4 rowsFrom(usampler2DArray source, int column, int y) {
  int lastQuad = textureSize(source, 0).y * LAYERS - 1;
  int quadRow = ((y + 64) >> 2) - 16;
  int shift = (y + 64) & 3;
  uvec4 upper = readQuad(source, ivec2(column, clamp(quadRow, 0, lastQuad)));
  uvec4 lower = readQuad(source, ivec2(column, clamp(quadRow + 1, 0, lastQuad)));
  if (shift == 0) return upper;
  if (shift == 1) return uvec4(upper.yzw, lower.x);
  return shift == 2 ? uvec4(upper.zw, lower.xy) : uvec4(upper.w, lower.xyz);
}

uvec4 rowsBetween(ivec2 quad, int first, int end) {
  return quadMask(ivec2(0, quad.y), ivec2(0, first), ivec2(32, end));
}

uvec4 quadAt(ivec2 quad) {
  int y = 4 * quad.y;
  uvec4 cells = merge(readQuad(tile, quad), rowsFrom(after, quad.x, y - span), rowsBetween(quad, span, span + margin));
  return merge(cells, rowsFrom(before, quad.x, y - capacity + spanBefore), rowsBetween(quad, capacity - margin, capacity));
}
