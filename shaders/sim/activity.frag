// Checks one listed parcel: where it differs from the other ping-pong texture, where from an earlier generation, and
// where it holds life. Each answer has a bit for each column of quads in its low half, and for each row in its high half.
#include ../lib/board.glsl
#include parcels.glsl

uniform usampler2DArray tile;
uniform usampler2DArray other;
uniform usampler2DArray earlier;
uniform bool isEarlierACopy; // If not, it lies as the tile does.
uniform ivec2 tileSize;      // Its own cells.

layout(location = 0) out uvec4 result;

uint placeIfAny(uvec4 bits, uint place) {
  return (bits.x | bits.y | bits.z | bits.w) == 0u ? 0u : place;
}

void main() {
  ivec2 entry = ivec2(gl_FragCoord.xy);
  ivec2 first = cornerOf(entry);
  ivec2 end = min(first + PARCEL, (tileSize + ivec2(31, 3)) >> ivec2(5, 2));
  ivec2 toEarlier = isEarlierACopy ? entry * PARCEL - first : ivec2(0);
  uint lastWord = lowBits(tileSize.x - 32 * (end.x - 1));

  uvec3 places = uvec3(0u);
  uint rowBit = 0x10000u;
  for (int y = first.y; y < end.y; y++, rowBit += rowBit) {
    uvec4 rows = quadMask(ivec2(0, y), ivec2(0), ivec2(32, tileSize.y));
    uint columnBit = 1u;
    for (int x = first.x; x < end.x; x++, columnBit += columnBit) {
      uvec4 own = x == end.x - 1 ? rows & lastWord : rows;
      uvec4 cells = readQuad(tile, ivec2(x, y));
      uint place = rowBit | columnBit;
      places.x |= placeIfAny((cells ^ readQuad(other, ivec2(x, y))) & own, place);
      places.y |= placeIfAny((cells ^ readQuad(earlier, ivec2(x, y) + toEarlier)) & own, place);
      places.z |= placeIfAny(cells & own, place);
    }
  }
  result = uvec4(places, 0u);
}
