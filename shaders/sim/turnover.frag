// Counts the births and deaths of the next GENERATIONS (1 to 4) in a strip of 16×64 cells.
//
// A pass of step.frag leaves no trace of the generations within it, so this shader computes them again, in the same
// kind of pipeline. A window of 32 cells goes down the strip, which starts at its bit 8 and drifts up a bit in each
// stage. Births are tallied in the low half of a word, and deaths in the high half.
//
// The target is a column of slots, each of 16×4 fragments: the strips of one square of 256² cells.
#include ../lib/board.glsl
#include ../lib/line-up.glsl

uniform usampler2DArray tile;
uniform ivec2 tileSize;     // Its own cells.
uniform usampler2D squares; // A list, 256 to a row, of where each square starts in its tile.
uniform int firstSquare;    // The entry of that list that slot 0 stands for.

layout(location = 0) out uvec4 counts; // One generation a channel.

// The cells that are set in each half of a word, counted in that half.
uint countHalves(uint word) {
  uint pairs = word - ((word >> 1u) & 0x55555555u);
  uint nibbles = (pairs & 0x33333333u) + ((pairs >> 2u) & 0x33333333u);
  uint bytes = (nibbles + (nibbles >> 4u)) & 0x0f0f0f0fu;
  return (bytes + (bytes >> 8u)) & 0x00ff00ffu;
}

// Takes a quad, and gives the four rows from the one above it, a generation later. `own` marks those to be counted.
uvec4 stage(const uint number, inout uvec2 rows, inout uvec3 tally, uvec4 quad, uvec4 own) {
  uvec4 before = 2u * uvec4(rows.y, quad.xyz);
  uvec4 after = uvec4(
    nextCells(lineUp(rows.x), lineUp(rows.y), lineUp(quad.x)),
    nextCells(lineUp(rows.y), lineUp(quad.x), lineUp(quad.y)),
    nextCells(lineUp(quad.x), lineUp(quad.y), lineUp(quad.z)),
    nextCells(lineUp(quad.y), lineUp(quad.z), lineUp(quad.w))
  );
  rows = quad.zw;

  uvec4 births = ((after & ~before) >> (8u + number)) & 0xffffu;
  uvec4 deaths = ((before & ~after) << (8u - number)) & 0xffff0000u;
  uvec3 sum = addQuad(tally.xy, (births | deaths) & own);
  tally = uvec3(sum.xy, tally.z + countHalves(sum.z));
  return after;
}

uint totalOf(uvec3 tally) {
  return 4u * tally.z + 2u * countHalves(tally.y) + countHalves(tally.x);
}

// The position may be up to one lap outside.
int wrap(int position, int lap) {
  return position < 0 ? position + lap : position >= lap ? position - lap : position;
}

void main() {
  ivec2 fragment = ivec2(gl_FragCoord.xy);
  int entry = firstSquare + (fragment.y >> 2);
  ivec2 first = ivec2(texelFetch(squares, ivec2(entry & 255, entry >> 8), 0).xy) + (fragment & ivec2(15, 3)) * ivec2(16, 64);
  ivec2 end = min(first + ivec2(16, 64), tileSize);
  counts = uvec4(0u);
  if (first.x >= end.x || first.y >= end.y) return;

  ivec2 quads = textureSize(tile, 0).xy * ivec2(1, LAYERS);
  bool isLeftHalf = (first.x & 16) == 0;
  int leftColumn = wrap((first.x >> 5) - (isLeftHalf ? 1 : 0), quads.x);
  int rightColumn = wrap(leftColumn + 1, quads.x);
  uint ownColumns = lowBits(end.x - first.x) * 0x10001u;

  uvec2 rows1 = uvec2(0u), rows2 = uvec2(0u), rows3 = uvec2(0u), rows4 = uvec2(0u);
  uvec3 tally1 = uvec3(0u), tally2 = uvec3(0u), tally3 = uvec3(0u), tally4 = uvec3(0u);
  uvec4 ownAbove = uvec4(0u);
  for (int quadRow = (first.y >> 2) - 1; 4 * quadRow < end.y + GENERATIONS; quadRow++) {
    uvec4 left = readQuad(tile, ivec2(leftColumn, wrap(quadRow, quads.y)));
    uvec4 right = readQuad(tile, ivec2(rightColumn, wrap(quadRow, quads.y)));
    uvec4 quad = isLeftHalf ? (left >> 24u) | (right << 8u) : (left >> 8u) | (right << 24u);
    uvec4 own = quadMask(ivec2(0, quadRow), ivec2(0, first.y), ivec2(32, end.y)) & ownColumns;

    quad = stage(1u, rows1, tally1, quad, uvec4(ownAbove.w, own.xyz));
#if GENERATIONS > 1
    quad = stage(2u, rows2, tally2, quad, uvec4(ownAbove.zw, own.xy));
#endif
#if GENERATIONS > 2
    quad = stage(3u, rows3, tally3, quad, uvec4(ownAbove.yzw, own.x));
#endif
#if GENERATIONS > 3
    stage(4u, rows4, tally4, quad, ownAbove);
#endif
    ownAbove = own;
  }
  counts = uvec4(totalOf(tally1), totalOf(tally2), totalOf(tally3), totalOf(tally4));
}
