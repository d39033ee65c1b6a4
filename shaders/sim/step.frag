// Advances one block of 32 × 4·LAYERS cells by GENERATIONS (1 to 4), from the 3×3 blocks around it.
//
// Cells are bits, so each logic operation serves 32 of them. Three ideas keep the work per cell low:
//
// Windows. A word without its neighbours loses a cell at each end every generation: 24 of 32 are left after four.
// So the block is cut into a wide window, which yields cells 8 to 31, and a narrow one, which yields cells 0 to 7 and
// needs only 16 bits. The narrow windows of the block's upper and lower half share a word.
//
// Drift. A generation puts its result one bit further up, where the west, centre and east cells line up after two
// doublings, with no carry between words. The windows start four bits down, so they end in place.
//
// A pipeline. Rows go down through four stages, one for each generation, and a stage remembers two rows. Few values
// are alive at once, and the compiler shares each row's sums between the three results that use them.
//
// On the software drivers, a lower block or more than four generations a pass is slower.
#include ../lib/bits.glsl
#include ../lib/line-up.glsl
#include neighbours.glsl

layout(location = 0) out uvec4 quads[LAYERS];

// The two rows each stage last took in. Their first values only reach results that are thrown away.
uvec2 first = uvec2(0u);
uvec2 second = uvec2(0u);
uvec2 third = uvec2(0u);
uvec2 fourth = uvec2(0u);

// Takes a row, and gives the row above it a generation later. Stages past GENERATIONS only delay and drift.
uint stage(const int number, inout uvec2 rows, uint south) {
  uint result = number <= GENERATIONS ? nextCells(lineUp(rows.x), lineUp(rows.y), lineUp(south)) : rows.y + rows.y;
  rows = uvec2(rows.y, south);
  return result;
}

uint advanceRow(uint row) {
  return stage(4, fourth, stage(3, third, stage(2, second, stage(1, first, row))));
}

// Takes a quad, and gives the quad above it, advanced.
uvec4 advance(uvec4 quad) {
  uint x = advanceRow(quad.x);
  uint y = advanceRow(quad.y);
  uint z = advanceRow(quad.z);
  return uvec4(x, y, z, advanceRow(quad.w));
}

// Gives a quad's wide window (cells 4 to 35), and its narrow one (cells -4 to 11) in the low half of `narrow`.
// The products stand for shifts, which some software drivers do lane by lane.
uvec4 load(const int quad, out uvec4 narrow) {
  uvec4 own = ownCells(quad);
  narrow = westEdge(quad) | (own * 0x10u);
  return (own >> 4u) | (eastEdge(quad) * 0x10000000u);
}

uvec4 pair(uvec4 upper, uvec4 lower) {
  return (upper & 0xffffu) | (lower * 0x10000u);
}

void unite(uvec4 pairs, uvec4 upperWide, uvec4 lowerWide, out uvec4 upper, out uvec4 lower) {
  upper = (upperWide & 0xffffff00u) | ((pairs >> 8u) & 0xffu);
  lower = (lowerWide & 0xffffff00u) | (pairs >> 24u);
}

void main() {
  startReading();
  uvec4 above, narrow0, narrow1, below;
  advance(load(-1, above));
  advance(load(0, narrow0));
  uvec4 wide0 = advance(load(1, narrow1));
#if LAYERS == 4
  uvec4 narrow2, narrow3;
  uvec4 wide1 = advance(load(2, narrow2));
  uvec4 wide2 = advance(load(3, narrow3));
  uvec4 wide3 = advance(load(LAYERS, below));

  advance(pair(above, narrow1));
  advance(pair(narrow0, narrow2));
  unite(advance(pair(narrow1, narrow3)), wide0, wide2, quads[0], quads[2]);
  unite(advance(pair(narrow2, below)), wide1, wide3, quads[1], quads[3]);
#else
  uvec4 wide1 = advance(load(LAYERS, below));

  advance(pair(above, narrow0));
  advance(pair(narrow0, narrow1));
  unite(advance(pair(narrow1, below)), wide0, wide1, quads[0], quads[1]);
#endif
}
