// Conway's rule in nine gates of three inputs, two of which are shared with the rows above and below. Some chips do
// any such gate in one instruction. Elsewhere it is more work than conway.glsl.

// Unlike in `addThree`, the two results have no part in common, so that each can become one gate.
uvec2 sumOfThree(uint a, uint b, uint c) {
  return uvec2(a ^ b ^ c, (a & b) | (c & (a | b)));
}

uint nextCells(uvec3 north, uvec3 middle, uvec3 south) {
  uvec2 above = sumOfThree(north.x, north.y, north.z);
  uvec2 level = sumOfThree(middle.x, middle.y, middle.z);
  uvec2 below = sumOfThree(south.x, south.y, south.z);

  // The nine cells add up to ones.x + 2 (ones.y + twos.x) + 4 twos.y. The cell lives on at 4, and is alive after 3.
  uvec2 ones = sumOfThree(above.x, level.x, below.x);
  uvec2 twos = sumOfThree(above.y, level.y, below.y);

  // An odd sum is 3 if neither of these holds. An even one keeps the cell if both do: the sum is then 4, since a live
  // cell rules out 0.
  uint fourOrCell = (ones.x & twos.y) | (~ones.x & middle.y);
  uint evenPairs = (~ones.y & ~twos.x) | (ones.y & twos.x & ~twos.y);
  return (ones.x & ~fourOrCell & ~evenPairs) | (~ones.x & fourOrCell & evenPairs);
}
