// Everything stays unsigned: some drivers lose high bits in casts and in structs.

// A word with its lowest `count` bits set, for any count. A shift by 32 is undefined.
uint lowBits(int count) {
  return count >= 32 ? 0xffffffffu : (1u << uint(max(count, 0))) - 1u;
}

// Bits `first` up to, but not including, `end`.
uint bitsBetween(int first, int end) {
  return lowBits(end) & ~lowBits(first);
}

uint countBits(uint word) {
  uint pairs = word - ((word >> 1u) & 0x55555555u);
  uint nibbles = (pairs & 0x33333333u) + ((pairs >> 2u) & 0x33333333u);
  return (((nibbles + (nibbles >> 4u)) & 0x0f0f0f0fu) * 0x01010101u) >> 24u;
}

// Adds three bits in each of 32 lanes: x holds the sums' ones and y their twos.
uvec2 addThree(uint a, uint b, uint c) {
  uint odd = a ^ b;
  return uvec2(odd ^ c, (a & b) | (odd & c));
}

// Adds a quad's four words to sums in 32 lanes, whose ones are x and whose twos are y. z is the carry into the fours.
uvec3 addQuad(uvec2 sums, uvec4 quad) {
  uvec2 upper = addThree(sums.x, quad.x, quad.y);
  uvec2 lower = addThree(upper.x, quad.z, quad.w);
  return uvec3(lower.x, addThree(sums.y, upper.y, lower.y));
}

// `inside` where the mask is set, `outside` elsewhere.
uvec4 merge(uvec4 outside, uvec4 inside, uvec4 mask) {
  return (outside & ~mask) | (inside & mask);
}
