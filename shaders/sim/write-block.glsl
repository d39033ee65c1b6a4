// The `main` of every shader that writes blocks a quad at a time. The including shader defines `quadAt`.
#include ../lib/board.glsl

uniform ivec2 firstBlock; // The block that the target's fragment (0, 0) stands for.

layout(location = 0) out uvec4 quads[LAYERS];

uvec4 quadAt(ivec2 quad);

void main() {
  ivec2 top = (ivec2(gl_FragCoord.xy) + firstBlock) * ivec2(1, LAYERS);
  quads[0] = quadAt(top);
  quads[1] = quadAt(top + ivec2(0, 1));
#if LAYERS == 4
  quads[2] = quadAt(top + ivec2(0, 2));
  quads[3] = quadAt(top + ivec2(0, 3));
#endif
}
