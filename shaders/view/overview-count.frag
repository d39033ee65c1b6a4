// Counts the overview's finest level from one tile. A sample is one word wide and eight quads high.
#include samples.glsl
#include ../lib/board.glsl
#include ../lib/tally.glsl

uniform usampler2DArray tile;
// The same cells a few generations on, if WITH_ACTIVITY. Whatever differs there is active.
uniform usampler2DArray tileAhead;
// The tile's corner on the board, in samples.
uniform ivec2 tileOrigin;
uniform ivec2 boardSize;
// Adding this to a fragment's position gives its sample on the board.
uniform ivec2 shift;

out uvec4 sampled;

// 1 in each byte in which any row has a bit set.
uint occupiedBytes(uvec4 quad) {
  uint word = quad.x | quad.y | quad.z | quad.w;
  return ((word | ((word & 0x7f7f7f7fu) + 0x7f7f7f7fu)) >> 7u) & 0x01010101u;
}

void main() {
  ivec2 at = ivec2(gl_FragCoord.xy) + shift;
  ivec2 size = cellsInSample(at, OVERVIEW_SIDE, boardSize);
  ivec2 firstQuad = (at - tileOrigin) * ivec2(1, 8);
  int lastRow = (size.y - 1) >> 2;
  uint columns = lowBits(size.x);

  uvec3 live = EMPTY_TALLY;
  uvec3 liveAndActive = EMPTY_TALLY;
  uint activityMask = 0u;
  for (int row = 6; row >= 0; row -= 2) {
    ivec2 upperAt = firstQuad + ivec2(0, min(row, lastRow));
    ivec2 lowerAt = firstQuad + ivec2(0, min(row + 1, lastRow));
    uvec4 upperMask = rowsBetween(0, size.y - 4 * row) * columns;
    uvec4 lowerMask = rowsBetween(0, size.y - 4 * row - 4) * columns;
    uvec4 upper = readQuad(tile, upperAt) & upperMask;
    uvec4 lower = readQuad(tile, lowerAt) & lowerMask;
    live = tallyQuad(tallyQuad(live, upper), lower);
#if WITH_ACTIVITY
    uvec4 upperChanges = upper ^ (readQuad(tileAhead, upperAt) & upperMask);
    uvec4 lowerChanges = lower ^ (readQuad(tileAhead, lowerAt) & lowerMask);
    uint squares = occupiedBytes(upperChanges | lowerChanges);
    liveAndActive = tallyQuad(tallyQuad(liveAndActive, upper & (squares * 0xffu)), lower & (squares * 0xffu));
    // Multiplying moves the low bits of the four bytes next to each other, in the top byte.
    activityMask = 16u * activityMask + ((squares * 0x01020408u) >> 24u);
#endif
  }

  vec4 counts = vec4(vec2(totalOf(live)), 0.0, 0.0);
#if WITH_ACTIVITY
  counts.w = float(totalOf(liveAndActive));
#endif
  sampled = packShares(counts / float(size.x * size.y));
  sampled.z = activityMask;
}
