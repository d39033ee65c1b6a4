// Refreshes the margins at a tile's left and right.
#include margin.glsl

// The 32 cells from any x in each of a quad's rows. Those outside the texture are rubbish.
// Adding 64 keeps the number positive while it is shifted.
uvec4 cellsFrom(usampler2DArray source, int x, int quadRow) {
  int lastColumn = textureSize(source, 0).x - 1;
  int column = ((x + 64) >> 5) - 2;
  uint shift = uint((x + 64) & 31);
  uvec4 left = readQuad(source, ivec2(clamp(column, 0, lastColumn), quadRow));
  uvec4 right = readQuad(source, ivec2(clamp(column + 1, 0, lastColumn), quadRow));
  return (left >> shift) | ((right + right) << (31u - shift));
}

uvec4 quadAt(ivec2 quad) {
  int x = 32 * quad.x;
  uvec4 following = uvec4(bitsBetween(span - x, span + margin - x));
  uvec4 preceding = uvec4(bitsBetween(capacity - margin - x, capacity - x));
  uvec4 cells = merge(readQuad(tile, quad), cellsFrom(after, x - span, quad.y), following);
  return merge(cells, cellsFrom(before, x - capacity + spanBefore, quad.y), preceding);
}
