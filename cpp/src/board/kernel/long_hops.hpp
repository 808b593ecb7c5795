// The move generator for hops=long. Included after body.hpp and replies.hpp, whose parts it shares.
//
// Along a line, a piece's own plane holds every second square. Call those cells, and the squares between them gaps. A
// hop over a piece n squares away goes n cells, and its hurdle is in a gap if n is odd and in a cell if n is even. So
// lifting a piece changes only its own lane, and four pieces of different planes still flood at once.
#pragma once

// NOLINTBEGIN(modernize-avoid-c-arrays): as in body.hpp

// The hops in direction kAxis and its opposite, over pieces up to kReach squares away.
template <int kAxis, int kReach>
class LongLine {
 public:
  HALMA_INLINE LongLine(const Mobility& mobility, Lanes occupied)
      : ahead_(mobility.hop_from[kAxis]), back_(mobility.hop_from[kAxis ^ 4]) {
    const Lanes joined = ahead_ | from_ahead<1>(back_);
    full_gap_ = joined & looking_at<kAxis>(occupied);
    empty_gap_ = joined - full_gap_;
  }

  // `cells` is what is occupied once the hopping pieces are lifted.
  HALMA_INLINE void open_gates(Lanes cells) {
    const Lanes next_cell = from_ahead<1>(cells);
    const Lanes either_end = cells | next_cell;
    gates_[0] = full_gap_ - either_end;
    gates_[1] = ((empty_gap_ & next_cell) - cells) & from_ahead<1>(empty_gap_ - next_cell);
    widen<3>(empty_gap_ - either_end);
  }

  HALMA_INLINE Lanes hop(Lanes starts) const { return hop_from<1>(starts & ahead_, starts & back_); }

 private:
  // The cells that lie so many cells before one of these.
  template <int kCells>
  HALMA_INLINE static Lanes from_ahead(Lanes cells) {
    return cells.shifted_down<kCells * kHopShift<kAxis>>();
  }

  // A hop is the one that is two cells shorter, with a clear stretch added at each end.
  template <int kCells>
  HALMA_INLINE void widen(Lanes clear) {
    gates_[kCells - 1] = clear & from_ahead<1>(gates_[kCells - 3]) & from_ahead<kCells - 1>(clear);
    if constexpr (kCells < kReach) widen<kCells + 1>(clear);
  }

  template <int kCells>
  HALMA_INLINE Lanes hop_from(Lanes going_ahead, Lanes going_back) const {
    const Lanes gate = gates_[kCells - 1];
    const Lanes leaving = going_ahead & gate;
    const Lanes landings = leaving.shifted_up<kCells * kHopShift<kAxis>>() | (from_ahead<kCells>(going_back) & gate);
    if constexpr (kCells < kReach) {
      return landings | hop_from<kCells + 1>(going_ahead, going_back);
    } else {
      return landings;
    }
  }

  Lanes ahead_;
  Lanes back_;
  // By the cell before the gap.
  Lanes full_gap_;
  Lanes empty_gap_;
  // By length, the nearer ends of the open hops. A hop is open both ways or neither.
  Lanes gates_[kReach];
};

// The squares on which a piece's coming or going could change a hop from `reached` in this direction: wherever a
// hurdle could stand, and the stretch behind each that does. A piece of `starts` is a hurdle to some and lifted for
// one.
template <int kDirection, int kReach>
HALMA_INLINE Lanes watched_toward(const Mobility& mobility, Lanes starts, Lanes reached, Lanes occupied) {
  const Lanes not_last(mobility.step_from[kDirection]);
  Lanes watched(Planes{});
  Lanes hurdles[kReach];
  Lanes has_room_behind = not_last;
  Lanes ray = reached & not_last;
  for (Lanes& at_this_distance : hurdles) {
    ray = looking_at<kDirection ^ 4>(ray) & has_room_behind;
    watched = watched | ray;
    at_this_distance = ray & occupied;
    ray = ray - (occupied - starts);
    has_room_behind = not_last & looking_at<kDirection>(has_room_behind);
  }
  Lanes behind(Planes{});
  for (int index = kReach - 1; index >= 0; --index) {
    behind = looking_at<kDirection ^ 4>(behind | hurdles[index]);
    watched = watched | behind;
  }
  return watched;
}

// The lines are bases, since a std::tuple's members would be built without AVX2.
template <int kReach, int... kAxis>
class LongRoutes : private LongLine<kAxis, kReach>... {  // NOLINT(misc-multiple-inheritance)
 public:
  HALMA_INLINE LongRoutes(const Mobility& mobility, Lanes occupied)
      : LongLine<kAxis, kReach>(mobility, occupied)..., occupied_(occupied) {}

  // Where the chains of up to four pieces end, one in each lane.
  HALMA_INLINE Lanes landings(Lanes starts) {
    (LongLine<kAxis, kReach>::open_gates(occupied_ - starts), ...);
    Lanes reached = starts;
    for (Lanes before(Planes{}); (reached - before).any();) {
      before = reached;
      // Each axis goes on from what the one before it found, which saves whole rounds.
      ((reached = reached | LongLine<kAxis, kReach>::hop(reached)), ...);
    }
    return reached - starts;
  }

  HALMA_INLINE static Lanes watched(const Mobility& mobility, Lanes starts, Lanes reached, Lanes occupied) {
    return ((watched_toward<kAxis, kReach>(mobility, starts, reached, occupied) |
             watched_toward<kAxis ^ 4, kReach>(mobility, starts, reached, occupied)) |
            ...);
  }

 private:
  Lanes occupied_;
};

// Up to four pieces, one in each lane.
struct WatchingGroup {
  Planes starts;
  Planes sensitive;  // the squares on which a piece's coming or going could change their chains
  int chains = 0;
};

template <typename SomeRoutes>
struct LongHops {
  static int generate(const Mobility& mobility, const Planes& pieces, const Planes& occupied, Move* out) {
    SomeRoutes routes(mobility, Lanes(occupied));
    const AllSteps steps(mobility, Lanes(pieces), Lanes(occupied));
    Move* end = out;
    for (Lanes left(pieces); left.any();) {
      const Lanes starts = left.take_lowest();
      end = write_moves(end, starts, steps.open_directions(starts), routes.landings(starts));
    }
    return static_cast<int>(end - out);
  }

  static Planes best_landings(const Mobility& mobility, const Planes& starts, const Planes& occupied,
                              const Filters& filters) {
    return filtered(SomeRoutes(mobility, Lanes(occupied)).landings(Lanes(starts)), filters);
  }

  static Planes reach(const Mobility& mobility, Square from, const Planes& occupied) {
    const Lanes start = Lanes::only(from);
    const Lanes landings = SomeRoutes(mobility, Lanes(occupied)).landings(start);
    return (AllSteps(mobility, start, Lanes(occupied)).ends() | landings).planes();
  }

  static int count(const Mobility& mobility, const Planes& pieces, const Planes& occupied) {
    SomeRoutes routes(mobility, Lanes(occupied));
    Lanes counts = AllSteps(mobility, Lanes(pieces), Lanes(occupied)).byte_counts();
    for (Lanes left(pieces); left.any();) counts = counts + routes.landings(left.take_lowest()).byte_counts();
    return total_of(counts);
  }

  // Another seat's move costs only the floods of the groups that watch one of its ends.
  static std::uint64_t count_replies(const Mobility& mobility, const Planes& pieces, const Planes& occupied,
                                     const MoveList& moves) {
    std::array<WatchingGroup, kMaxPieces> storage;
    const std::span<const WatchingGroup> groups = survey(mobility, Lanes(pieces), Lanes(occupied), storage);
    const AllStepsByTarget steps_to(mobility, Lanes(pieces));
    int resting_count = total_of(AllSteps(mobility, Lanes(pieces), Lanes(occupied)).byte_counts());
    for (const WatchingGroup& group : groups) resting_count += group.chains;

    std::uint64_t total = 0;
    for (const Move move : moves) {
      int replies = resting_count + steps_to[move.from] - steps_to[move.to];
      std::uint32_t affected = 0;
      for (int index = 0; const WatchingGroup& group : groups)
        affected |= static_cast<std::uint32_t>(group.sensitive.has(move.from) || group.sensitive.has(move.to))
                    << index++;
      if (affected != 0) {
        SomeRoutes routes(mobility, (Lanes(occupied) - Lanes::only(move.from)) | Lanes::only(move.to));
        Lanes chains(Planes{});
        for (; affected != 0; affected &= affected - 1) {
          const WatchingGroup& group = groups[Lanes::lowest_index(affected)];
          chains = chains + routes.landings(Lanes(group.starts)).byte_counts();
          replies -= group.chains;
        }
        replies += total_of(chains);
      }
      total += std::max(1, replies);
    }
    return total;
  }

  static std::span<const WatchingGroup> survey(const Mobility& mobility, Lanes pieces, Lanes occupied,
                                               std::span<WatchingGroup> groups) {
    SomeRoutes routes(mobility, occupied);
    std::size_t count = 0;
    while (pieces.any()) {
      const Lanes starts = pieces.take_lowest();
      const Lanes landings = routes.landings(starts);
      const Lanes watched = SomeRoutes::watched(mobility, starts, starts | landings, occupied);
      groups[count++] = {starts.planes(), watched.planes(), total_of(landings.byte_counts())};
    }
    return groups.first(count);
  }

  static void find_ends(std::span<const EndsTask> tasks) {
    for (const EndsTask& task : tasks) {
      SomeRoutes routes(*task.mobility, Lanes(*task.occupied));
      Lanes rounds[1 + kMaxPieces];
      rounds[0] = Lanes(Planes{});
      int round = 1;
      for (Lanes left(*task.pieces); left.any(); ++round) rounds[round] = routes.landings(left.take_lowest());
      hand_out_ends(task, *task.pieces, rounds);
    }
  }
};

// NOLINTEND(modernize-avoid-c-arrays)
