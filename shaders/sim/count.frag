// A sector's live cells or, with CHANGES, the cells that differ between the two ping-pong textures.
#include survey.glsl
#include ../lib/tally.glsl

uvec3 tally = EMPTY_TALLY;

void visit(ivec2 quad, uvec4 own) {
  uvec4 cells = readQuad(tile, quad);
#if CHANGES
  cells ^= readQuad(other, quad);
#endif
  tally = tallyQuad(tally, cells & own);
}

uvec2 summary() {
  return uvec2(totalOf(tally), 0u);
}
