// A running count of cells. Counting a word's bits is slow, so words are first added up in 32 lanes: x holds each lane's
// ones and y its twos. Only the carry into the fours is counted, into z, which is one word counted for every four.
#include bits.glsl

const uvec3 EMPTY_TALLY = uvec3(0u);

uvec3 tallyQuad(uvec3 tally, uvec4 quad) {
  uvec3 sum = addQuad(tally.xy, quad);
  return uvec3(sum.xy, tally.z + countBits(sum.z));
}

uint totalOf(uvec3 tally) {
  return 4u * tally.z + 2u * countBits(tally.y) + countBits(tally.x);
}
