// The `main` of every survey. A fragment sums up one sector: it gives each quad to `visit`, and then writes the two
// numbers of `summary`. The including shader defines both.
#include ../lib/board.glsl

uniform usampler2DArray tile;
uniform ivec4 tileRect; // On the board, in cells: x, y, width, height.
uniform int sectorSize;

layout(location = 0) out uvec4 result;

// `own` marks the bits of the quad that are cells of this tile.
void visit(ivec2 quad, uvec4 own);
uvec2 summary();

void main() {
  ivec2 first = ivec2(gl_FragCoord.xy) * sectorSize - tileRect.xy;
  ivec2 end = min(first + sectorSize, tileRect.zw);
  int lastColumn = (end.x - 1) >> 5;
  uint lastWord = lowBits(end.x - 32 * lastColumn);
  for (int quadRow = first.y >> 2; 4 * quadRow < end.y; quadRow++) {
    uvec4 rows = quadMask(ivec2(0, quadRow), ivec2(0), ivec2(32, end.y));
    for (int column = first.x >> 5; column <= lastColumn; column++) {
      visit(ivec2(column, quadRow), column == lastColumn ? rows & lastWord : rows);
    }
  }
  result = uvec4(summary(), 0u, 0u);
}
