// Kernel::find_ends for AVX-512. Included after avx512_floods.hpp.
#pragma once

// NOLINTBEGIN(modernize-avoid-c-arrays): as in body.hpp

// Two tasks, one in each half of a register, of which kSets rounds of hoppers flood at a time.
template <int kSets, int... kDirection>
struct TaskPair {
  HALMA_INLINE TaskPair(const EndsTask& low, const EndsTask& high) {
    const Wide occupied = Wide::of(Lanes(*low.occupied), Lanes(*high.occupied));
    Wide* const gates = routes.gates;
    ((gates[kDirection] =
          (Wide::of(Lanes(low.mobility->hop_from[kDirection]), Lanes(high.mobility->hop_from[kDirection])) &
           looking_at<kDirection>(occupied)) -
          hopped<kDirection ^ 4>(occupied)),
     ...);
    left = Wide::of(Lanes(*low.pieces), Lanes(*high.pieces)) & (gates[kDirection] | ...);
    ((gates[kDirection] = hopped<kDirection>(gates[kDirection])), ...);
  }

  HALMA_INLINE void take_hoppers() {
    for (Wide& set : sets) {
      const Wide rest = left & Wide{_mm512_add_epi64(left.bits, _mm512_set1_epi64(-1))};
      set = left - rest;
      left = rest;
    }
  }

  // Returns the squares that are new.
  HALMA_INLINE Wide spread() {
    Wide fresh{_mm512_setzero_si512()};
    for (Wide& set : sets) {
      const Wide before = set;
      ((set = kDirection < 4 ? routes.along<kDirection % 4>(set) : set), ...);
      fresh = fresh | (set - before);
    }
    return fresh;
  }

  HALMA_INLINE void keep(Lanes* low, Lanes* high) const {
    for (const Wide& set : sets) {
      *low++ = Lanes(_mm512_maskz_extracti64x4_epi64(kAll, set.bits, 0));
      *high++ = Lanes(_mm512_maskz_extracti64x4_epi64(kAll, set.bits, 1));
    }
  }

  AllWideRoutes routes;
  Wide left;
  Wide sets[kSets];
};

// One flood is a chain of dependent operations with a mispredicted end. Four games share the wait for both.
template <int kSets, int... kDirection>
void find_ends_side_by_side(std::span<const EndsTask> tasks) {
  constexpr int kSureSpreads = 2;
  for (std::size_t first = 0; first < tasks.size(); first += 4) {
    const std::size_t count = std::min<std::size_t>(4, tasks.size() - first);
    const EndsTask* const four = &tasks[first];
    TaskPair<kSets, kDirection...> one(four[0], four[1 < count ? 1 : 0]);
    TaskPair<kSets, kDirection...> two(four[2 < count ? 2 : 0], four[count - 1]);
    Planes hoppers[4];
    _mm512_storeu_si512(&hoppers[0], one.left.bits);
    _mm512_storeu_si512(&hoppers[2], two.left.bits);
    Lanes rounds[4][1 + kMaxPieces + kSets];
    for (Lanes* const own : rounds) own[0] = Lanes(Planes{});
    for (std::size_t next = 1; (one.left | two.left).any(); next += kSets) {
      one.take_hoppers();
      two.take_hoppers();
      for (int spreads = 0; spreads < kSureSpreads; ++spreads) one.spread(), two.spread();
      while ((one.spread() | two.spread()).any()) continue;
      one.keep(&rounds[0][next], &rounds[1][next]);
      two.keep(&rounds[2][next], &rounds[3][next]);
    }
    for (std::size_t task = 0; task < count; ++task) hand_out_ends(four[task], hoppers[task], rounds[task]);
  }
}

void find_ends_in_fours(std::span<const EndsTask> tasks) {
  constexpr std::size_t kSmallArmy = 12;
  if (tasks.size() < 2) {
    find_ends(tasks);
  } else if (tasks[0].order.size() > kSmallArmy) {
    find_ends_side_by_side<6, 0, 1, 2, 3, 4, 5, 6, 7>(tasks);
  } else if (has_six_directions(*tasks[0].mobility)) {
    find_ends_side_by_side<4, 0, 1, 3, 4, 5, 7>(tasks);
  } else {
    find_ends_side_by_side<4, 0, 1, 2, 3, 4, 5, 6, 7>(tasks);
  }
}

// NOLINTEND(modernize-avoid-c-arrays)
