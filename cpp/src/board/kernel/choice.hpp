// Puts one instruction set's kernels together. Included last, where the functions are again built for any processor.
#pragma once

// Only a Batch calls find_ends. WebAssembly has none, and its download is smaller without them.
#ifdef __EMSCRIPTEN__
constexpr bool kHasBatches = false;
#else
constexpr bool kHasBatches = true;
#endif

// forced_jump does not go with long hops, so those kernels never call generate_forced.
template <int kReach, int... kAxis>
constexpr Kernel long_hop_kernel() {
  using Hopper = LongHops<LongRoutes<kReach, kAxis...>>;
  return {kName,
          Hopper::generate,
          generate_forced,
          Hopper::reach,
          Hopper::best_landings,
          Hopper::count,
          Hopper::count_replies,
          kHasBatches ? Hopper::find_ends : nullptr};
}

// A long hop costs time for each length and axis, so boards that have fewer get kernels without them.
const Kernel& kernel_for(const Rules& rules) {
  static constexpr Kernel kShortHops{kName,         generate, generate_forced, reach,
                                     best_landings, count,    count_replies,   kHasBatches ? find_ends : nullptr};
  static constexpr Kernel kSmallBoard = long_hop_kernel<4, 0, 1, 2, 3>();
  static constexpr Kernel kThreeAxes = long_hop_kernel<6, 0, 1, 3>();
  static constexpr Kernel kAnyBoard = long_hop_kernel<7, 0, 1, 2, 3>();
  if (rules.options().hops == Hops::kShort) return kShortHops;
  if (rules.hop_reach() <= 4) return kSmallBoard;
  return rules.hop_reach() <= 6 && rules.options().directions != 8 ? kThreeAxes : kAnyBoard;
}
