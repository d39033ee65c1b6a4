// A sector's live cells.
#include survey.glsl
#include ../lib/tally.glsl

uvec3 tally = EMPTY_TALLY;

void visit(ivec2 quad, uvec4 own) {
  tally = tallyQuad(tally, readQuad(tile, quad) & own);
}

uvec2 summary() {
  return uvec2(totalOf(tally), 0u);
}
