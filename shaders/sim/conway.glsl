// Conway's rule in 19 gates, five of which are shared with the rows above and below.
uint nextCells(uvec3 north, uvec3 middle, uvec3 south) {
  uvec2 above = addThree(north.x, north.z, north.y);
  uvec2 below = addThree(south.x, south.z, south.y);
  uvec2 ones = addThree(above.x, below.x, middle.x ^ middle.z);
  uint beside = middle.x & middle.z;

  // Four bits are worth two neighbours each: ones.y, beside, above.y and below.y. With two or three neighbours exactly
  // one is set. To test that, split the four into halves in two ways: only a lone bit leaves one half empty both times.
  uint hasOnePair = ((ones.y | beside) ^ (above.y | below.y)) & ((ones.y | above.y) ^ (beside | below.y));
  return hasOnePair & (ones.x | middle.y);
}
