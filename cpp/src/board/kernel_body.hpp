// The move generator, written once over `Lanes`: the four parity planes, side by side. A kernel's source file defines
// `Lanes` and then includes this inside its own unnamed namespace.
#pragma once

// Within a plane, a hop moves a bit by this much.
template <int kDirection>
constexpr int kHopShift = kOffsets[kDirection].x + 8 * kOffsets[kDirection].y;

// Every square moved two steps in the direction. What leaves the board is garbage, which the edge masks keep out.
template <int kDirection>
HALMA_INLINE Lanes hopped(Lanes squares) {
  if constexpr (kHopShift<kDirection> > 0) {
    return squares.shifted_up<kHopShift<kDirection>>();
  } else {
    return squares.shifted_down<-kHopShift<kDirection>>();
  }
}

// The squares whose neighbour in the direction is one of `squares`.
template <int kDirection>
HALMA_INLINE Lanes looking_at(Lanes squares) {
  constexpr Point kOffset = kOffsets[kDirection];
  if constexpr (kOffset.x > 0) squares = squares.swapped_columns().shifted_down<0, 1, 0, 1>();
  if constexpr (kOffset.x < 0) squares = squares.swapped_columns().shifted_up<1, 0, 1, 0>();
  if constexpr (kOffset.y > 0) squares = squares.swapped_rows().shifted_down<0, 0, 8, 8>();
  if constexpr (kOffset.y < 0) squares = squares.swapped_rows().shifted_up<8, 8, 0, 0>();
  return squares;
}

// Unrolls over the directions, so that every shift is a constant.
template <int... kDirection>
struct Routes {
  using ByDirection = std::array<Planes, kDirections>;

  // The squares from which a hop in each direction is open. Lifting a piece changes none that it could use.
  Lanes gates[kDirections];

  HALMA_INLINE Routes(const ByDirection& hop_from, Lanes hurdles, Lanes occupied)
      : gates{((Lanes(hop_from[kDirection]) & looking_at<kDirection>(hurdles)) - hopped<kDirection ^ 4>(occupied))...} {
  }

  HALMA_INLINE Lanes hop(Lanes starts) const { return (hopped<kDirection>(starts & gates[kDirection]) | ...); }
  HALMA_INLINE Lanes able_to_hop(Lanes pieces) const { return pieces & (gates[kDirection] | ...); }

  // `landings` and every square that further hops reach. Lanes are independent, so four pieces flood at once.
  HALMA_INLINE Lanes flood(Lanes landings) const {
    for (Lanes frontier = hop(landings) - landings; frontier.any(); frontier = hop(frontier) - landings)
      landings = landings | frontier;
    return landings;
  }

  // The squares on which one more piece would open a hop from one of `starts`, or block a step of one of `pieces`.
  HALMA_INLINE static Lanes footholds(const Mobility& mobility, Lanes pieces, Lanes starts, Lanes occupied) {
    return (looking_at<kDirection ^ 4>(
                (pieces & Lanes(mobility.step_from[kDirection])) |
                ((starts & Lanes(mobility.hop_from[kDirection])) - hopped<kDirection ^ 4>(occupied))) |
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
  // In each lane, the set of directions open to the one piece there.
  HALMA_INLINE Lanes open_directions(Lanes starts) const {
    return ((able[kDirection] & starts).template flag_if_any<kDirection>() | ...);
  }
};

using AllRoutes = Routes<0, 1, 2, 3, 4, 5, 6, 7>;
using AllSteps = Steps<0, 1, 2, 3, 4, 5, 6, 7>;

HALMA_INLINE Move* write_steps(Move* out, Square from, std::uint64_t open) {
  Lanes::write_pairs(out, from, kStepTable.offsets[plane_of(from)][open].data());
  return out + kStepTable.counts[open];
}

// Writes in fours and may overshoot, which saves most of the mispredicted loop exits.
HALMA_INLINE Move* write_hops(Move* out, Square from, std::uint64_t landings, std::uint64_t count) {
  Move* const end = out + count;
  const int plane_start = from & ~63;
  do {
    for (int i = 0; i < 4; ++i, landings &= landings - 1)
      *out++ = {from, static_cast<Square>(plane_start + Lanes::lowest_index(landings))};
  } while (landings != 0);
  return end;
}

// Writes the moves of up to four pieces, one in each lane.
HALMA_INLINE Move* write_moves(Move* out, Lanes starts, Lanes open_directions, Lanes landings) {
  const Planes start = starts.planes();
  const Planes open = open_directions.planes();
  const Planes landing = landings.planes();
  const Planes count = landings.byte_counts().lane_sums().planes();
  for (int plane = 0; plane < kPlanes; ++plane) {
    if (start.bits[plane] == 0) continue;
    const auto from = static_cast<Square>(64 * plane + Lanes::lowest_index(start.bits[plane]));
    out = write_hops(write_steps(out, from, open.bits[plane]), from, landing.bits[plane], count.bits[plane]);
  }
  return out;
}

int generate(const Mobility& mobility, const Planes& pieces, const Planes& occupied, Move* out) {
  const Lanes all(occupied);
  const AllRoutes routes(mobility.hop_from, all, all);
  const AllSteps steps(mobility, Lanes(pieces), all);
  Move* end = out;
  for (Lanes left(pieces); left.any();) {
    const Lanes starts = left.take_lowest();
    end = write_moves(end, starts, steps.open_directions(starts), routes.flood(routes.hop(starts)));
  }
  return static_cast<int>(end - out);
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

struct Census {
  int moves;
  Lanes landings;
};

HALMA_INLINE Census take_census(const Mobility& mobility, Lanes pieces, Lanes occupied) {
  static_assert(8 * (kDirections + kMaxPieces) < 256, "the counts have to fit in bytes");
  const AllRoutes routes(mobility.hop_from, occupied, occupied);
  Lanes counts = AllSteps(mobility, pieces, occupied).byte_counts();
  Lanes all_landings(Planes{});
  for (Lanes left = routes.able_to_hop(pieces); left.any();) {
    const Lanes landings = routes.flood(routes.hop(left.take_lowest()));
    counts = counts + landings.byte_counts();
    all_landings = all_landings | landings;
  }
  const Planes sums = counts.lane_sums().planes();
  return {static_cast<int>(sums.bits[0] + sums.bits[1] + sums.bits[2] + sums.bits[3]), all_landings};
}

int count(const Mobility& mobility, const Planes& pieces, const Planes& occupied) {
  return take_census(mobility, Lanes(pieces), Lanes(occupied)).moves;
}

// Counts once for each lifted piece, and again only where the piece comes down on a square that matters.
std::uint64_t count_replies(const Mobility& mobility, const Planes& pieces, const Planes& occupied,
                            const MoveList& moves) {
  const Lanes army(pieces);
  std::uint64_t total = 0;
  for (const Move* move = moves.begin(); move != moves.end();) {
    const Square from = move->from;
    const Lanes lifted = Lanes(occupied) - Lanes::only(from);
    const Census base = take_census(mobility, army, lifted);
    const Planes matters =
        (base.landings | AllRoutes::footholds(mobility, army, army | base.landings, lifted)).planes();
    for (; move != moves.end() && move->from == from; ++move) {
      const int replies =
          matters.has(move->to) ? take_census(mobility, army, lifted | Lanes::only(move->to)).moves : base.moves;
      total += replies > 0 ? replies : 1;
    }
  }
  return total;
}
