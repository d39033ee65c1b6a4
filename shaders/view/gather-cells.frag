// Counts a window's samples from one tile, at a level finer than the overview's.
#include overview.glsl
#include ../lib/board.glsl
#include ../lib/tally.glsl

uniform usampler2DArray tile;
// The generation before, if WITH_CHANGES.
uniform usampler2DArray tileBefore;
uniform ivec2 tileOrigin;
uniform ivec2 boardSize;
// The side of a sample, in cells.
uniform int side;
// Adding this to a fragment's position gives its sample on the board.
uniform ivec2 shift;

out uvec4 sampled;

// Whether the overview found activity under a sample or close by. Some cells of a spaceship are alive again four
// generations on, and without the reach they could pass for ash.
bool isActive(ivec2 first, ivec2 size) {
  uint found = 0u;
  int reach = side < 8 ? 2 : 0;
  for (int corner = 0; corner < 4; corner++) {
    ivec2 cell = first - reach + ivec2(corner & 1, corner >> 1) * (size - 1 + 2 * reach);
    cell = (cell + reach * boardSize) % boardSize;
    ivec2 square = (cell >> 3) & 3;
    found |= readOverview(cell / OVERVIEW_SIDE).z >> uint(4 * square.y + square.x);
  }
  return (found & 1u) != 0u;
}

// The cells alive now, born and just dead in a rectangle of the tile that lies within one column of words.
vec3 count(ivec2 first, ivec2 size) {
  ivec2 quad = first >> ivec2(5, 2);
  int top = first.y & 3;
  uint leftmost = 1u << uint(first.x & 31);
  vec3 counts = vec3(0.0);

#if IN_ONE_QUAD
  // So few cells are quickest counted a column at a time.
  uvec4 rows = rowsBetween(top, top + size.y);
  uvec4 now = readQuad(tile, quad);
#if WITH_CHANGES
  uvec4 before = readQuad(tileBefore, quad);
#endif
  for (int column = 0; column < size.x; column++, leftmost *= 2u) {
    uvec4 live = min(now & leftmost, rows);
    counts.x += float(live.x + live.y + live.z + live.w);
#if WITH_CHANGES
    vec4 growth = vec4(live) - vec4(min(before & leftmost, rows));
    counts.yz += vec2(dot(max(growth, 0.0), vec4(1.0)), dot(max(-growth, 0.0), vec4(1.0)));
#endif
  }
#else
  uint columns = lowBits(size.x) * leftmost;
  uvec3 live = EMPTY_TALLY;
  uvec3 born = EMPTY_TALLY;
  uvec3 died = EMPTY_TALLY;
  for (int rowsLeft = size.y; rowsLeft > 0; rowsLeft -= 4, quad.y++) {
    uvec4 mask = rowsBetween(0, rowsLeft) * columns;
    uvec4 now = readQuad(tile, quad) & mask;
    live = tallyQuad(live, now);
#if WITH_CHANGES
    uvec4 before = readQuad(tileBefore, quad) & mask;
    born = tallyQuad(born, now & ~before);
    died = tallyQuad(died, before & ~now);
#endif
  }
  counts.x = float(totalOf(live));
#if WITH_CHANGES
  counts.yz = vec2(totalOf(born), totalOf(died));
#endif
#endif
  return counts;
}

void main() {
  ivec2 at = ivec2(gl_FragCoord.xy) + shift;
  ivec2 size = cellsInSample(at, side, boardSize);
  vec4 counts = vec4(count(at * side - tileOrigin, size), 0.0);
#if WITH_ACTIVITY
  if (counts.x > 0.0 && isActive(at * side, size)) counts.w = counts.x;
#endif
  sampled = packShares(counts / float(size.x * size.y));
}
