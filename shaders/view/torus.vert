// A torus of SEGMENTS × SIDES quads, made from the vertex's number alone. Turning it about its axis or rolling its tube
// only slides the board over it, so the shape depends on nothing but the tilt. The farthest segments are drawn
// first and back faces are dropped, so no depth buffer is needed.
uniform float tilt;
// Where the middle is and how far one unit reaches, in clip space.
uniform vec2 middle;
uniform vec2 reach;

// In laps: round the ring from the nearest point, and round the tube from its outside.
out vec2 laps;
out vec3 normal;
out vec3 toEye;

const float TURN = 6.28318531;
const ivec2 CORNERS[6] = ivec2[](ivec2(0, 0), ivec2(0, 1), ivec2(1, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1));

vec3 tilted(vec3 point) {
  return vec3(point.x, point.y * cos(tilt) - point.z * sin(tilt), point.y * sin(tilt) + point.z * cos(tilt));
}

void main() {
  int quad = gl_VertexID / 6;
  int rank = quad / SIDES;
  int segment = (rank & 1) == 0 ? rank / 2 : SEGMENTS - 1 - rank / 2;
  laps = vec2(ivec2(segment, quad % SIDES) + CORNERS[gl_VertexID % 6]) / vec2(SEGMENTS, SIDES) - 0.5;

  vec2 angles = laps * TURN;
  vec3 outwards = vec3(sin(angles.x), 0.0, cos(angles.x));
  vec3 facing = outwards * cos(angles.y) - vec3(0.0, sin(angles.y), 0.0);
  vec3 position = tilted(outwards * RING_RADIUS + facing * TUBE_RADIUS);
  normal = tilted(facing);
  toEye = vec3(0.0, 0.0, EYE_DISTANCE) - position;

  float depth = toEye.z / EYE_DISTANCE;
  gl_Position = vec4(middle * depth + position.xy * reach, 0.0, depth);
}
