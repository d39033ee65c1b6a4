// A row's west, centre and east cells, lined up one bit above the row itself.
// Sums, not shifts: GPUs do both alike, and some software drivers shift lane by lane.
uvec3 lineUp(uint east) {
  uint centre = east + east;
  return uvec3(centre + centre, centre, east);
}

// The rule, appended by src/engines/gpu/rule-source.ts. Each argument is a row, lined up.
uint nextCells(uvec3 north, uvec3 middle, uvec3 south);
