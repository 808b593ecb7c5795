// Kernel::count_replies, which counts the last two plies of a perft. Included after kernel_body.hpp.
#pragma once

// NOLINTBEGIN(modernize-avoid-c-arrays): as in kernel_body.hpp

// For each square, how many of the pieces could step to it if it were empty.
template <int... kDirection>
class StepsByTarget {
 public:
  HALMA_INLINE StepsByTarget(const Mobility& mobility, Lanes pieces) {
    Lanes targets[] = {looking_at<kDirection ^ 4>(pieces & Lanes(mobility.step_from[kDirection]))...};
    for (Planes& column : columns_) {
      column = ((targets[kDirection] & Lanes::filled(0x0101010101010101)) + ...).planes();
      for (Lanes& target : targets) target = target.shifted_down<1>();
    }
  }

  HALMA_INLINE int operator[](Square square) const {
    return static_cast<int>(columns_[square & 7].bits[plane_of(square)] >> (square & 56) & 0xFF);
  }

 private:
  std::array<Planes, 8> columns_;  // each has a byte for every square in one column of the planes
};

using AllStepsByTarget = StepsByTarget<0, 1, 2, 3, 4, 5, 6, 7>;

// Up to four pieces, one in each lane, and their chains.
struct Squad {
  Planes starts;
  Planes landings;
  Planes sensitive;  // the squares on which one more piece could change the landings
  int chains = 0;

  HALMA_INLINE void survey(const Mobility& mobility, const AllRoutes& routes, Lanes occupied) {
    const Lanes reached = routes.flood(routes.hop(Lanes(starts)));
    landings = reached.planes();
    sensitive = (reached | AllRoutes::footholds(mobility, Lanes(starts) | reached, occupied)).planes();
    chains = total_of(reached.byte_counts());
  }
};

// An army's moves, kept in such a way that another seat's move costs only the floods that it can change.
class Replies {
 public:
  HALMA_INLINE Replies(const Mobility& mobility, Lanes army, Lanes occupied)
      : occupied_(occupied), lifted_(occupied), steps_to_(mobility, army), mobility_(mobility) {
    const AllRoutes routes(mobility.hop_from, occupied, occupied);
    const AllRoutes conceivable(mobility.hop_from, Lanes::filled(~std::uint64_t{0}), Lanes(Planes{}));
    resting_count_ = total_of(AllSteps(mobility, army, occupied).byte_counts());
    for (Lanes left = army; left.any(); ++squads_) {
      Squad& squad = resting_[squads_];
      squad.starts = left.take_lowest().planes();
      squad.survey(mobility, routes, occupied);
      const Lanes in_range = conceivable.hop(Lanes(squad.starts) | Lanes(squad.landings));
      watched_[squads_] = (Lanes(squad.sensitive) | in_range).planes();
      resting_count_ += squad.chains;
    }
  }

  HALMA_INLINE void lift(Square from) {
    lifted_ = occupied_ - Lanes::only(from);
    lifted_count_ = resting_count_ + steps_to_[from];
    std::uint32_t affected = 0;
    for (int index = 0; index < squads_; ++index) {
      current_[index] = &resting_[index];
      affected |= static_cast<std::uint32_t>(watched_[index].has(from)) << index;
    }
    if (affected != 0) {
      const AllRoutes routes(mobility_.hop_from, lifted_, lifted_);
      for (; affected != 0; affected &= affected - 1) {
        const int index = Lanes::lowest_index(affected);
        Squad& squad = changed_[index];
        squad.starts = resting_[index].starts;
        squad.survey(mobility_, routes, lifted_);
        lifted_count_ += squad.chains - resting_[index].chains;
        current_[index] = &squad;
      }
    }
    Lanes sensitive(Planes{});
    for (int index = 0; index < squads_; ++index) sensitive = sensitive | Lanes(current_[index]->sensitive);
    sensitive_ = sensitive.planes();
  }

  // Once the lifted piece has come down on `to`.
  HALMA_INLINE int count(Square to) const {
    int moves = lifted_count_ - steps_to_[to];
    if (!sensitive_.has(to)) return moves;
    std::uint32_t affected = 0;
    for (int index = 0; index < squads_; ++index)
      affected |= static_cast<std::uint32_t>(current_[index]->sensitive.has(to)) << index;
    const Lanes arrival = Lanes::only(to);
    const AllRoutes routes(mobility_.hop_from, lifted_ | arrival, lifted_ | arrival);
    Lanes chains(Planes{});
    for (; affected != 0; affected &= affected - 1) {
      const Squad& squad = *current_[Lanes::lowest_index(affected)];
      // In the other planes the piece only opens hops, so their floods go on from where they stopped.
      const Lanes kept = Lanes(squad.landings).without_lanes_holding(arrival);
      chains = chains + routes.flood(kept | routes.hop(kept | Lanes(squad.starts))).byte_counts();
      moves -= squad.chains;
    }
    return moves + total_of(chains);
  }

 private:
  template <typename T>
  using BySquad = std::array<T, kMaxPieces>;

  Lanes occupied_;
  Lanes lifted_;
  BySquad<Squad> resting_;   // before the move
  BySquad<Planes> watched_;  // the squares whose piece, if lifted, could change a resting squad's sets
  BySquad<Squad> changed_;
  BySquad<const Squad*> current_{};
  Planes sensitive_;
  AllStepsByTarget steps_to_;
  const Mobility& mobility_;
  int squads_ = 0;
  int resting_count_ = 0;
  int lifted_count_ = 0;
};

std::uint64_t count_replies(const Mobility& mobility, const Planes& pieces, const Planes& occupied,
                            const MoveList& moves) {
  Replies replies(mobility, Lanes(pieces), Lanes(occupied));
  std::uint64_t total = 0;
  for (const Move* move = moves.begin(); move != moves.end();) {
    const Square from = move->from;
    replies.lift(from);
    for (; move != moves.end() && move->from == from; ++move) total += std::max(1, replies.count(move->to));
  }
  return total;
}

// NOLINTEND(modernize-avoid-c-arrays)
