// Kernel::count_replies, which counts the last two plies of a perft. Included after body.hpp and a FloodQueue.
#pragma once

// NOLINTBEGIN(modernize-avoid-c-arrays): as in body.hpp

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
struct PieceGroup {
  HALMA_INLINE PieceGroup() {}  // NOLINT(modernize-use-equals-default): unset

  Lanes starts;
  Lanes reached;  // with the starts
  int size;       // of that
};

// A set of squares for each group, kept so that one look tells which of them hold a square.
class GroupSets {
 public:
  HALMA_INLINE explicit GroupSets(int groups) : blocks_((groups + kPlanes - 1) / kPlanes) {
    for (Lanes& words : words_[blocks_ - 1]) words = Lanes(Planes{});
  }
  HALMA_INLINE void copy(const GroupSets& other) {
    for (int block = 0; block < blocks_; ++block)
      for (int plane = 0; plane < kPlanes; ++plane) words_[block][plane] = other.words_[block][plane];
    anywhere_ = other.anywhere_;
  }
  HALMA_INLINE void set(std::size_t group, Lanes squares) {
    const Planes planes = squares.planes();
    for (int plane = 0; plane < kPlanes; ++plane)
      words_[group / kPlanes][plane].set(group % kPlanes, planes.bits[plane]);
    anywhere_ = (Lanes(anywhere_) | squares).planes();
  }
  // A bit for each group.
  HALMA_INLINE std::uint32_t holding(Square square) const {
    if (!anywhere_.has(square)) return 0;
    std::uint32_t groups = 0;
    for (int block = blocks_ - 1; block >= 0; --block)
      groups = groups << kPlanes | words_[block][plane_of(square)].lanes_with_bit(square % 64);
    return groups;
  }

 private:
  Lanes words_[(kMaxPieces + kPlanes - 1) / kPlanes][kPlanes];  // a lane for each group of a block
  Planes anywhere_;                                             // all squares that have been in a set
  int blocks_;
};

// An army's moves, kept in such a way that another seat's move costs only the floods that it can change.
class Replies {
 public:
  HALMA_INLINE Replies(const Mobility& mobility, Lanes army, Lanes occupied, int steps)
      : occupied_(occupied),
        lifted_(occupied),
        steps_to_(mobility, army),
        mobility_(mobility),
        groups_(split_into_groups(army)),
        hurdles_(groups_),
        watched_(groups_),
        resting_sensitive_(groups_),
        sensitive_(groups_),
        resting_count_(steps - total_of(army.byte_counts())) {
    const AllRoutes conceivable(mobility.hop_from, Lanes::filled(~std::uint64_t{0}), Lanes(Planes{}));
    Lanes sets[kMaxPieces];
    for (int index = 0; index < groups_; ++index) sets[index] = resting_[index].starts;
    AllRoutes(mobility.hop_from, occupied, occupied).flood_all(sets, groups_);
    for (int index = 0; index < groups_; ++index) {
      const Lanes reached = sets[index];
      resting_count_ += note(resting_[index], reached);
      resting_sensitive_.set(index, sensitive(reached, occupied));
      const Lanes hurdles = AllRoutes::footholds(mobility, reached, occupied);
      hurdles_.set(index, hurdles);
      watched_.set(index, hurdles | conceivable.hop(reached));
    }
    sensitive_.copy(resting_sensitive_);
  }

  HALMA_INLINE void lift(Square from) {
    lifted_ = occupied_ - Lanes::only(from);
    lifted_count_ = resting_count_ + steps_to_[from];
    if (changed_groups_ != 0) sensitive_.copy(resting_sensitive_);
    changed_groups_ = watched_.holding(from);
    if (changed_groups_ == 0) return;
    const AllRoutes routes(mobility_.hop_from, lifted_, lifted_);
    // Only a group that may have hopped over the piece can lose squares.
    const std::uint32_t losers = hurdles_.holding(from);
    for (std::uint32_t left = changed_groups_; left != 0; left &= left - 1) {
      const int index = Lanes::lowest_index(left);
      const PieceGroup& before = resting_[index];
      const Lanes reached = routes.flood((losers >> index & 1) != 0 ? before.starts : before.reached);
      lifted_count_ += note(changed_[index], reached) - before.size;
      sensitive_.set(index, sensitive(reached, lifted_));
    }
  }

  // The replies once the lifted piece has come down on `to`, but for those that it leaves to the queue.
  HALMA_INLINE int count(Square to, FloodQueue& queue) const {
    int moves = lifted_count_ - steps_to_[to];
    std::uint32_t affected = sensitive_.holding(to);
    if (affected == 0) return moves;
    const Lanes arrival = Lanes::only(to);
    queue.open(lifted_ | arrival);
    for (; affected != 0; affected &= affected - 1) {
      const int index = Lanes::lowest_index(affected);
      const PieceGroup& group = ((changed_groups_ >> index & 1) != 0 ? changed_ : resting_)[index];
      // In the other planes the piece only opens hops, so their floods go on from where they stopped.
      queue.add(group.reached.without_lanes_holding(arrival) | resting_[index].starts);
      moves -= group.size;
    }
    return moves;
  }

 private:
  HALMA_INLINE int split_into_groups(Lanes army) {
    int groups = 0;
    while (army.any()) resting_[groups++].starts = army.take_lowest();
    return groups;
  }
  HALMA_INLINE static int note(PieceGroup& group, Lanes reached) {
    group.reached = reached;
    return group.size = total_of(reached.byte_counts());
  }
  // The squares on which one more piece would change what is reached.
  HALMA_INLINE Lanes sensitive(Lanes reached, Lanes occupied) const {
    return reached | AllRoutes::footholds(mobility_, reached, occupied | reached);
  }

  Lanes occupied_;
  Lanes lifted_;
  PieceGroup resting_[kMaxPieces];  // before the move
  PieceGroup changed_[kMaxPieces];  // by the lift
  AllStepsByTarget steps_to_;
  const Mobility& mobility_;
  int groups_;
  GroupSets hurdles_;
  GroupSets watched_;  // the squares whose piece, if lifted, could change a resting group's sets
  GroupSets resting_sensitive_;
  GroupSets sensitive_;
  std::uint32_t changed_groups_ = 0;
  int resting_count_;
  int lifted_count_ = 0;
};

// The squares on which a piece's coming or going could change the army's moves. One flood finds them.
template <int... kDirection>
HALMA_INLINE Planes surroundings(const Mobility& mobility, Lanes army, Lanes occupied) {
  const Lanes reached = AllRoutes(mobility.hop_from, occupied, occupied).flood(army);
  const Lanes next_door = (looking_at<kDirection ^ 4>(reached & Lanes(mobility.step_from[kDirection])) | ...);
  return (reached | next_door | (hopped<kDirection>(reached & Lanes(mobility.hop_from[kDirection])) | ...)).planes();
}

std::uint64_t count_replies(const Mobility& mobility, const Planes& pieces, const Planes& occupied,
                            const MoveList& moves) {
  const Planes near = surroundings<0, 1, 2, 3, 4, 5, 6, 7>(mobility, Lanes(pieces), Lanes(occupied));
  const Move* touching = moves.begin();
  while (touching != moves.end() && !near.has(touching->from) && !near.has(touching->to)) ++touching;
  if (touching == moves.end()) return std::uint64_t{1} * moves.size() * std::max(1, count(mobility, pieces, occupied));

  std::int64_t total = 0;
  const int steps = total_of(AllSteps(mobility, Lanes(pieces), Lanes(occupied)).byte_counts());
  // An army with so few steps may have to pass, which the queue's sum cannot show.
  if (steps <= kDirections) {
    for (const Move move : moves) total += std::max(1, count(mobility, pieces, after(occupied, move)));
    return total;
  }
  Replies replies(mobility, Lanes(pieces), Lanes(occupied), steps);
  FloodQueue queue(mobility);
  for (const Move* move = moves.begin(); move != moves.end();) {
    const Square from = move->from;
    replies.lift(from);
    for (; move != moves.end() && move->from == from; ++move) total += replies.count(move->to, queue);
  }
  return total + queue.finish();
}

// NOLINTEND(modernize-avoid-c-arrays)
