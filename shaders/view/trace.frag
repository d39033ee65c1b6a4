// Carries each sample's trace on from an earlier window. src/view/canvas/trace.ts does the same in TypeScript.
//
// A trace is (share, age, rest, earlier):
//   share    the live share, as samples.glsl packs it;
//   age      the generations for which that has been the same. For a single live cell this is its age;
//   rest     the generations since the rule last changed it. For a single dead cell this is how old its trail is;
//   earlier  what the age (if live) or the rest (if not) was just before that change, so that Back can undo it.
uniform usampler2D samples;
uniform ivec2 windowOrigin;
uniform ivec2 windowSize;
// The board's size in samples.
uniform ivec2 lap;

// If WITH_PAST: the earlier traces, their window and lap, and how many levels coarser the present samples are.
uniform usampler2D past;
uniform ivec2 pastOrigin;
uniform ivec2 pastSize;
uniform ivec2 pastLap;
uniform int coarsening;
uniform int elapsed;

out uvec4 traced;

// For places at most two laps before the board, as the padding round a board of one sample is.
ivec2 wrapped(ivec2 at, ivec2 size) {
  return (at + 2 * size) % size;
}

// False where the earlier window did not reach.
bool readPast(ivec2 onBoard, out ivec4 trace) {
  ivec2 at = wrapped(onBoard - pastOrigin, pastLap);
  trace = ivec4(texelFetch(past, min(at, pastSize - 1), 0));
  return all(lessThan(at, pastSize));
}

// The past of the same place in samples of another size: the youngest life there, and the freshest trail.
bool mergePast(ivec2 onBoard, out ivec4 merged) {
  int side = 1 << max(coarsening, 0);
  int stride = max(side / MOST_MERGED, 1);
  ivec2 first = (onBoard >> max(-coarsening, 0)) * side;
  bool isKnown = false;
  merged = ivec4(0, UNKNOWN, UNKNOWN, UNKNOWN);
  for (int y = 0; y < side; y += stride) {
    for (int x = 0; x < side; x += stride) {
      ivec4 trace;
      if (!readPast(min(first + ivec2(x, y), pastLap - 1), trace)) continue;
      isKnown = true;
      if (trace.x > 0) merged.xy = ivec2(trace.x, min(merged.y, trace.y));
      merged.z = min(merged.z, trace.z);
    }
  }
  if (merged.x == 0) merged.y = min(merged.z, UNKNOWN - 1);
  return isKnown;
}

bool hasChangedAround(ivec2 at) {
  for (int around = 0; around < 9; around++) {
    ivec2 near = clamp(at + ivec2(around % 3, around / 3) - 1, ivec2(0), windowSize - 1);
    ivec4 trace;
    if (readPast(wrapped(near + windowOrigin, lap), trace) && trace.x != int(texelFetch(samples, near, 0).x)) return true;
  }
  return false;
}

int later(int generations, int by) {
  return generations == UNKNOWN || generations + by < 0 ? UNKNOWN : min(generations + by, UNKNOWN - 1);
}

int orZero(int generations) {
  return generations == UNKNOWN ? 0 : generations;
}

ivec3 carry(ivec4 trace, bool hasChanged) {
  if (!hasChanged) return ivec3(orZero(later(trace.y, elapsed)), later(trace.z, elapsed), trace.w);
  // Over a gap, a birth is taken to be as late as it can be, and a death as early: nothing claims more than was seen.
  if (elapsed > 0) return ivec3(0, elapsed - 1, later(trace.x > 0 ? trace.y : trace.z, elapsed - 1));
  // An edit leaves no trail.
  int since = elapsed == 0 ? UNKNOWN : later(trace.w, min(trace.y + elapsed + 1, 0));
  return ivec3(orZero(since), since, UNKNOWN);
}

void main() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  int share = int(texelFetch(samples, at, 0).x);
  traced = uvec4(share, 0, UNKNOWN, UNKNOWN);
#if WITH_PAST
  ivec2 onBoard = wrapped(at + windowOrigin, lap);
  ivec4 trace;
#if WITH_MERGING
  // Shares of different squares cannot be compared, but life where there was none is new.
  if (mergePast(onBoard, trace)) traced.yzw = uvec3(carry(trace, trace.x == 0 && share > 0));
#else
  if (!readPast(onBoard, trace)) return;
  traced.yzw = uvec3(carry(trace, trace.x != share));
  // A cell that was new before a gap, and is alive among other neighbours after it, is most likely so by chance.
  if (elapsed > 1 && share > 0 && trace.xy == ivec2(share, 0) && hasChangedAround(at)) traced.y = 1u;
#endif
#endif
}
