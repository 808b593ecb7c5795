// The move generator, written once over `Lanes`: the four parity planes, side by side. A kernel's source file defines
// `Lanes` and then includes this inside its own unnamed namespace.
#pragma once

// NOLINTBEGIN(modernize-avoid-c-arrays): std::array's members are built without AVX2, so they must not handle Lanes

// Within a plane, a hop moves a bit by this much.
template <int kDirection>
constexpr int kHopShift = kOffsets[kDirection].x + 8 * kOffsets[kDirection].y;

// Every square moved two steps in the direction. What leaves the board is garbage, which the edge masks keep out.
template <int kDirection, typename Set>
HALMA_INLINE Set hopped(Set squares) {
  if constexpr (kHopShift<kDirection> > 0) {
    return squares.template shifted_up<kHopShift<kDirection>>();
  } else {
    return squares.template shifted_down<-kHopShift<kDirection>>();
  }
}

// The squares whose neighbour in the direction is one of `squares`.
template <int kDirection, typename Set>
HALMA_INLINE Set looking_at(Set squares) {
  constexpr Point kOffset = kOffsets[kDirection];
  if constexpr (kOffset.x > 0) squares = squares.swapped_columns().template shifted_down<0, 1, 0, 1>();
  if constexpr (kOffset.x < 0) squares = squares.swapped_columns().template shifted_up<1, 0, 1, 0>();
  if constexpr (kOffset.y > 0) squares = squares.swapped_rows().template shifted_down<0, 0, 8, 8>();
  if constexpr (kOffset.y < 0) squares = squares.swapped_rows().template shifted_up<8, 8, 0, 0>();
  return squares;
}

HALMA_INLINE int total_of(Lanes byte_counts) {
  const Planes sums = byte_counts.lane_sums().planes();
  return static_cast<int>(sums.bits[0] + sums.bits[1] + sums.bits[2] + sums.bits[3]);
}

// Unrolls over the directions, so that every shift is a constant.
template <int... kDirection>
struct Routes {
  using ByDirection = std::array<Planes, kDirections>;

  // The squares from which a hop in each direction is open. Lifting a piece changes none that it could use.
  Lanes gates[kDirections];

  HALMA_INLINE Routes() {}  // NOLINT(modernize-use-equals-default): unset
  HALMA_INLINE Routes(const ByDirection& hop_from, Lanes hurdles, Lanes occupied) {
    ((gates[kDirection] =
          (Lanes(hop_from[kDirection]) & looking_at<kDirection>(hurdles)) - hopped<kDirection ^ 4>(occupied)),
     ...);
  }

  HALMA_INLINE Lanes hop(Lanes starts) const { return (hopped<kDirection>(starts & gates[kDirection]) | ...); }
  HALMA_INLINE Lanes able_to_hop(Lanes pieces) const { return pieces & (gates[kDirection] | ...); }

  // These squares, and at least those that one more hop reaches. Each axis goes on from what the ones before it
  // found, which saves whole rounds.
  HALMA_INLINE Lanes spread(Lanes squares) const {
    ((squares = along<kDirection>(squares)), ...);
    return squares;
  }
  // The first four directions take their opposites with them.
  template <int kAxis>
  HALMA_INLINE Lanes along(Lanes squares) const {
    if constexpr (kAxis >= 4) return squares;
    return squares | hopped<kAxis>(squares & gates[kAxis]) | hopped<kAxis ^ 4>(squares & gates[kAxis ^ 4]);
  }

  // These squares and all that chains from them reach. Lanes are independent, so four pieces flood at once.
  HALMA_INLINE Lanes flood(Lanes squares) const {
    for (Lanes further = spread(squares); (further - squares).any(); further = spread(squares)) squares = further;
    return squares;
  }

  // A flood is a long chain of dependent operations, so several do best side by side.
  HALMA_INLINE void flood_all(Lanes* sets, std::size_t count) const {
    for (bool growing = true; growing;) {
      Lanes fresh(Planes{});
      for (std::size_t set = 0; set < count; ++set) {
        const Lanes further = spread(sets[set]);
        fresh = fresh | (further - sets[set]);
        sets[set] = further;
      }
      growing = fresh.any();
    }
  }

  // Replaces several sets of starts by their landings, with one loop exit to mispredict. The first hops are made
  // without asking whether they are needed.
  template <int kSets, int kSureHops>
  HALMA_INLINE void flood_together(Lanes* sets) const {
    Lanes reached[kSets];
    for (int set = 0; set < kSets; ++set) {
      reached[set] = hop(sets[set]);
      for (int hops = 1; hops < kSureHops; ++hops) reached[set] = reached[set] | hop(reached[set]);
    }
    for (bool growing = true; growing;) {
      Lanes fresh(Planes{});
      for (Lanes& landings : reached) {
        const Lanes further = hop(landings) - landings;
        fresh = fresh | further;
        landings = landings | further;
      }
      growing = fresh.any();
    }
    for (int set = 0; set < kSets; ++set) sets[set] = reached[set];
  }

  // The squares on which one more piece would open a hop from one of `starts`.
  HALMA_INLINE static Lanes footholds(const Mobility& mobility, Lanes starts, Lanes occupied) {
    return (
        looking_at<kDirection ^ 4>((starts & Lanes(mobility.hop_from[kDirection])) - hopped<kDirection ^ 4>(occupied)) |
        ...);
  }
};

template <int... kDirection>
struct Steps {
  // The pieces that can step in each direction.
  Lanes able[kDirections];

  HALMA_INLINE Steps(const Mobility& mobility, Lanes pieces, Lanes occupied)
      : able{((pieces & Lanes(mobility.step_from[kDirection])) - looking_at<kDirection>(occupied))...} {}

  HALMA_INLINE Lanes byte_counts() const { return (able[kDirection].byte_counts() + ...); }
  HALMA_INLINE Lanes ends() const { return (looking_at<kDirection ^ 4>(able[kDirection]) | ...); }
  // In each lane, the set of directions open to the one piece there.
  HALMA_INLINE Lanes open_directions(Lanes starts) const {
    return ((able[kDirection] & starts).template flag_if_any<kDirection>() | ...);
  }
};

using AllRoutes = Routes<0, 1, 2, 3, 4, 5, 6, 7>;
using SixRoutes = Routes<0, 1, 3, 4, 5, 7>;  // the star has no other
using AllSteps = Steps<0, 1, 2, 3, 4, 5, 6, 7>;

// Writes in fours and may overshoot, which saves most of the mispredicted loop exits.
HALMA_INLINE void write_hops(Move* out, Square from, std::uint64_t landings) {
  do {
    Lanes::write_pairs(out, from, kStepTable.offsets[0][0].data());
    for (int i = 0; i < 4; ++i, landings &= landings - 1)
      (out++)->to = static_cast<Square>(64 * plane_of(from) + Lanes::lowest_index(landings));
  } while (landings != 0);
}

template <int kPlane>
HALMA_INLINE Move* write_piece(Move* out, std::uint64_t start, std::uint64_t open, std::uint64_t landings) {
  if (start == 0) return out;
  const auto from = static_cast<Square>(64 * kPlane + Lanes::lowest_index(start));
  Lanes::write_pairs(out, from, kStepTable.offsets[kPlane][open].data());
  out += Lanes::bits_in(open);
  write_hops(out, from, landings);
  return out + Lanes::bits_in(landings);
}

// Writes the moves of up to four pieces, one in each lane.
HALMA_INLINE Move* write_moves(Move* out, Lanes starts, Lanes open_directions, Lanes landings) {
  const Planes start = starts.planes();
  const Planes open = open_directions.planes();
  const Planes landing = landings.planes();
  out = write_piece<0>(out, start.bits[0], open.bits[0], landing.bits[0]);
  out = write_piece<1>(out, start.bits[1], open.bits[1], landing.bits[1]);
  out = write_piece<2>(out, start.bits[2], open.bits[2], landing.bits[2]);
  return write_piece<3>(out, start.bits[3], open.bits[3], landing.bits[3]);
}

int generate_forced(const Mobility& mobility, const Planes& pieces, const Planes& enemies, const Planes& occupied,
                    Move* out) {
  const Lanes all(occupied);
  const AllRoutes first_hops(mobility.forced_hop_from, Lanes(enemies), all);
  Lanes left = first_hops.able_to_hop(Lanes(pieces));
  if (!left.any()) return 0;
  const AllRoutes routes(mobility.hop_from, all, all);
  Move* end = out;
  while (left.any()) {
    const Lanes starts = left.take_lowest();
    end = write_moves(end, starts, Lanes(Planes{}), routes.flood(first_hops.hop(starts)));
  }
  return static_cast<int>(end - out);
}

HALMA_INLINE Planes filtered(Lanes squares, const Filters& filters) {
  for (const Planes& filter : filters)
    squares = (squares & Lanes(filter)) | squares.without_lanes_holding(Lanes(filter));
  return squares.planes();
}

Planes best_landings(const Mobility& mobility, const Planes& starts, const Planes& occupied, const Filters& filters) {
  const Lanes all(occupied);
  const AllRoutes routes(mobility.hop_from, all, all);
  // Not by spread, which favours some directions.
  Lanes reached(starts);
  for (int hops = 0; hops < 4; ++hops) reached = reached | routes.hop(reached);
  return filtered(reached - all, filters);
}

Planes reach(const Mobility& mobility, Square from, const Planes& occupied) {
  const Lanes all(occupied);
  const Lanes start = Lanes::only(from);
  const Lanes landings = AllRoutes(mobility.hop_from, all, all).flood(start) - start;
  return (AllSteps(mobility, start, all).ends() | landings).planes();
}

// The last part of find_ends. Round n has the landings of the nth hopper of each plane, from 1. Round 0 has none.
HALMA_INLINE void hand_out_ends(const EndsTask& task, const Planes& hoppers, const Lanes* rounds) {
  constexpr std::uint64_t kFull = ~std::uint64_t{0};
  alignas(32) static constexpr std::array<Planes, kPlanes> kWholePlanes{
      {{{kFull, 0, 0, 0}}, {{0, kFull, 0, 0}}, {{0, 0, kFull, 0}}, {{0, 0, 0, kFull}}}};
  const Origins& origins = *task.origins;
  const Lanes occupied(*task.occupied);
  Lanes anywhere(Planes{});
  Planes* ends = task.ends;
  for (const std::size_t number : task.order) {
    const std::size_t square = origins.squares[number];
    const std::uint64_t up_to_here = hoppers.bits[square / 64] << (~square & 63);
    const std::uint64_t round = Lanes::bits_in(up_to_here) & (0 - (up_to_here >> 63));
    const Lanes reached =
        (Lanes(origins.open_steps[number]) | (rounds[round] & Lanes(kWholePlanes[square / 64]))) - occupied;
    *ends = reached.planes();
    ++ends;
    anywhere = anywhere | reached;
  }
  *task.has_no_move = !anywhere.any();
}

HALMA_INLINE bool has_six_directions(const Mobility& mobility) {
  return !(Lanes(mobility.hop_from[2]) | Lanes(mobility.hop_from[6])).any();
}

template <typename SomeRoutes>
HALMA_INLINE void find_ends_by(const EndsTask& task) {
  constexpr int kSets = 2;
  const Lanes occupied(*task.occupied);
  const SomeRoutes routes(task.mobility->hop_from, occupied, occupied);
  Lanes left = routes.able_to_hop(Lanes(*task.pieces));
  const Planes hoppers = left.planes();
  Lanes rounds[1 + kMaxPieces + kSets];
  rounds[0] = Lanes(Planes{});
  Lanes* next = &rounds[1];
  do {
    for (int set = 0; set < kSets; ++set) next[set] = left.take_lowest();
    routes.template flood_together<kSets, 3>(next);
    next += kSets;
  } while (left.any());
  hand_out_ends(task, hoppers, rounds);
}

void find_ends(std::span<const EndsTask> tasks) {
  for (const EndsTask& task : tasks)
    has_six_directions(*task.mobility) ? find_ends_by<SixRoutes>(task) : find_ends_by<AllRoutes>(task);
}

// Each of a byte's eight squares counts either the steps of the piece on it, or the pieces that can land there.
static_assert(8 * std::max(kDirections, kMaxPieces) < 256, "the counts have to fit in bytes");

int count(const Mobility& mobility, const Planes& pieces, const Planes& occupied) {
  const Lanes all(occupied);
  const AllRoutes routes(mobility.hop_from, all, all);
  Lanes counts = AllSteps(mobility, Lanes(pieces), all).byte_counts();
  Lanes reached[kMaxPieces];
  std::size_t sets = 0;
  for (Lanes left = routes.able_to_hop(Lanes(pieces)); left.any();) reached[sets++] = routes.spread(left.take_lowest());
  routes.flood_all(reached, sets);
  for (std::size_t set = 0; set < sets; ++set) counts = counts + (reached[set] - all).byte_counts();
  return total_of(counts);
}

// NOLINTEND(modernize-avoid-c-arrays)
