// A sector's share of the two sums of src/core/hash.ts.
#include ../lib/mix.glsl
#include survey.glsl

uvec4 high = uvec4(0u);
uvec4 low = uvec4(0u);

void visit(ivec2 quad, uvec4 own) {
  uvec4 words = readQuad(tile, quad) & own;
  uvec4 rowKeys = scramble(uint(tileRect.y + 4 * quad.y) + uvec4(0u, 1u, 2u, 3u) + GOLDEN_STEP);
  uvec4 places = scramble(rowKeys ^ uint((tileRect.x >> 5) + quad.x));
  uvec4 holdsLife = min(words, 1u);
  high += holdsLife * scramble(words ^ places);
  low += holdsLife * scramble(words * GOLDEN_STEP + places + rowKeys);
}

uvec2 summary() {
  return uvec2(high.x + high.y + high.z + high.w, low.x + low.y + low.z + low.w);
}
