// Fills a rectangle of a tile with the soup of src/core/soup.ts, 128 cells at a time.
#include ../lib/mix.glsl
#include write-block.glsl

uniform usampler2DArray tile;
uniform ivec2 tileOrigin; // On the board, in cells.
uniform ivec4 bounds;     // In the tile's cells: left, top, right, bottom.
uniform uvec2 seedKeys;   // For rows and for columns.
uniform uint threshold;
uniform uint certain;     // All ones for a density of 1, whose threshold would need 33 bits.

uvec4 quadAt(ivec2 quad) {
  uvec4 rows = uint(tileOrigin.y + 4 * quad.y) + uvec4(0u, 1u, 2u, 3u);
  uvec4 column = uvec4(uint((tileOrigin.x >> 5) + quad.x));
  uvec4 key = scramble(scramble(seedKeys.x + rows) ^ scramble(seedKeys.y + column));

  // A cell lives if its random number is below the threshold. Each round draws one more binary digit of every cell's
  // number, highest first, and so settles half of the cells that are left.
  uvec4 alive = uvec4(certain);
  uvec4 undecided = uvec4(0xffffffffu);
  for (uint digitsLeft = threshold; digitsLeft != 0u && undecided != uvec4(0u); digitsLeft += digitsLeft) {
    key += GOLDEN_STEP;
    uint thresholdDigit = digitsLeft >= 0x80000000u ? 0xffffffffu : 0u;
    uvec4 differs = scramble(key) ^ thresholdDigit;
    alive |= undecided & differs & thresholdDigit;
    undecided &= ~differs;
  }
  return merge(readQuad(tile, quad), alive, quadMask(quad, bounds.xy, bounds.zw));
}
