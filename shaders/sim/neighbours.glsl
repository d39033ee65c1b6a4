// Reads a block and its surroundings for step.frag. Quads are numbered from -1, above the block, to LAYERS, below it.
//
// Of the blocks to either side, only the nearest four cells of each row are needed. With SHARES_EDGES, two fragments
// side by side pass those cells to each other through dFdx, which saves a third of the reads. That is exact only where
// the driver takes a derivative in every row, which src/engines/gpu/edge-sharing.ts finds out.
uniform usampler2DArray tile;
uniform vec2 blockSize; // In texture coordinates.

// REPEAT sampling joins the texture's edges, and so makes the torus.
uvec4 fetch(float right, const int quad) {
  float down = quad < 0 ? -1.0 : quad == LAYERS ? 1.0 : 0.0;
  return textureLod(tile, vec3((gl_FragCoord.xy + vec2(right, down)) * blockSize, (quad + LAYERS) % LAYERS), 0.0);
}

#if SHARES_EDGES
bool isWestOfPartner;
uvec4 ownQuads[LAYERS + 2];
uvec4 outerQuads[LAYERS + 2]; // Of the block on the side that is away from the partner.
uvec4 partnerEdges;           // Four bits for each quad.

void startReading() {
  isWestOfPartner = (int(gl_FragCoord.x) & 1) == 0;
  float outwards = isWestOfPartner ? -1.0 : 1.0;
  // The reads come one after another, so that their waits for memory overlap.
  for (int quad = -1; quad <= LAYERS; quad++) outerQuads[quad + 1] = fetch(outwards, quad);
  for (int quad = -1; quad <= LAYERS; quad++) ownQuads[quad + 1] = fetch(0.0, quad);

  uvec4 westEdges = uvec4(0u);
  uvec4 eastEdges = uvec4(0u);
  for (int index = 0; index < LAYERS + 2; index++) {
    westEdges |= (ownQuads[index] & 0xfu) << (4 * index);
    eastEdges |= (ownQuads[index] & 0xf0000000u) >> (28 - 4 * index);
  }
  // They are 24 bits at most, which a float holds exactly.
  vec4 edges = vec4(ivec4(isWestOfPartner ? eastEdges : westEdges));
  partnerEdges = uvec4(ivec4(edges - outwards * dFdx(edges)));
}

uvec4 ownCells(const int quad) {
  return ownQuads[quad + 1];
}

uvec4 westEdge(const int quad) {
  return isWestOfPartner ? outerQuads[quad + 1] >> 28u : (partnerEdges >> (4 * quad + 4)) & 0xfu;
}

uvec4 eastEdge(const int quad) {
  return isWestOfPartner ? partnerEdges >> (4 * quad + 4) : outerQuads[quad + 1];
}
#else
void startReading() {}

uvec4 ownCells(const int quad) {
  return fetch(0.0, quad);
}

// The four cells before the block, in the low bits, and nothing else.
uvec4 westEdge(const int quad) {
  return fetch(-1.0, quad) >> 28u;
}

// The four cells after the block, in the low bits. The other bits mean nothing.
uvec4 eastEdge(const int quad) {
  return fetch(1.0, quad);
}
#endif
