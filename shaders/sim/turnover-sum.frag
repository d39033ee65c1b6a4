// Adds up the slot that turnover.frag wrote for one square. The fragment's x is the slot's number.
uniform usampler2D slots;

// One generation a channel.
layout(location = 0) out uvec4 births;
layout(location = 1) out uvec4 deaths;

void main() {
  int top = 4 * int(gl_FragCoord.x);
  births = uvec4(0u);
  deaths = uvec4(0u);
  for (int strip = 0; strip < 64; strip++) {
    uvec4 counts = texelFetch(slots, ivec2(strip & 15, top + (strip >> 4)), 0);
    births += counts & 0xffffu;
    deaths += counts >> 16u;
  }
}
