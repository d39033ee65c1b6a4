// A list of one tile's parcels, each PARCEL_WORDS by PARCEL_QUADS quads. A copy of their cells lies as the list does.
uniform usampler2D parcels;

const ivec2 PARCEL = ivec2(PARCEL_WORDS, PARCEL_QUADS);

// The quad of the tile at which an entry's parcel starts.
ivec2 cornerOf(ivec2 entry) {
  return ivec2(texelFetch(parcels, entry, 0).xy) * PARCEL;
}
