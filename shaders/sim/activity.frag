// Whether a sector differs between the two ping-pong textures, and whether it holds any life: zero means no.
#include survey.glsl

uvec4 differences = uvec4(0u);
uvec4 life = uvec4(0u);

void visit(ivec2 quad, uvec4 own) {
  uvec4 cells = readQuad(tile, quad);
  differences |= (cells ^ readQuad(other, quad)) & own;
  life |= cells & own;
}

uvec2 summary() {
  return uvec2(differences.x | differences.y | differences.z | differences.w, life.x | life.y | life.z | life.w);
}
