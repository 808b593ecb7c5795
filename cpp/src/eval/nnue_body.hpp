// No include guard: each instruction set includes this after defining Lanes and Sum.

// A set's squares one by one and then Quantised::kNowhere, without a branch.
class BitIterator {
 public:
  HALMA_INLINE explicit BitIterator(const Planes& set) : words_{set.bits[0], set.bits[1], set.bits[2], set.bits[3], 1} {
    for (int plane = 0; plane < kPlanes; ++plane) filled_ |= (set.bits[plane] != 0 ? 1U : 0U) << plane;
  }
  HALMA_INLINE unsigned filled_planes() const { return filled_; }
  HALMA_INLINE int next() {
    const int plane = std::countr_zero(filled_ | 1U << kPlanes);
    const std::uint64_t word = words_[plane];
    words_[plane] = word & (word - 1);
    words_[kPlanes] = 1;
    filled_ &= filled_ - ((word & (word - 1)) == 0 ? 1 : 0);
    return 64 * plane + std::countr_zero(word);
  }

 private:
  std::array<std::uint64_t, kPlanes + 1> words_;
  unsigned filled_ = 0;
};

// One seat's accumulators, one for each of the last plies. A board is reached from the nearest of them by moving the
// pieces that differ, so callers need not report their moves. The usual widths are constants, which unrolls their
// loops; 0 stands for any.
template <int kChannelBlocks, int kWidthBlocks>
class Accumulators {
 public:
  static constexpr int kOwn = 0;
  static constexpr int kOther = 1;

  Accumulators(const Quantised& network, Seat seat) : net_(network), spots_(network.spots[seat].data()) {
    for (State& state : states_) {
      std::ranges::copy(net_.board_bias, state.board.begin());
      state.pieces.slots.fill(slot_at(spots_[Quantised::kNowhere]));
    }
  }

  template <int kKind>
  void rate(const Outlook& outlook, std::span<const Move> moves, int* out) {
    constexpr std::int64_t kOne = std::int64_t{kMove} << 32;
    constexpr std::int64_t kPerSum = kOne / (Quantised::kUnit * Quantised::kUnit);
    const int output_bits = std::countr_zero(static_cast<unsigned>(net_.output_unit));
    constexpr std::int64_t kPerLinear = kOne / Quantised::kLinearUnit;
    constexpr std::int64_t kHalf = std::int64_t{1} << 31;
    State& state = state_for(outlook);
    const int head = outlook.moves_next ? 1 : 0;
    const std::size_t width = board_blocks();
    const Block* const rows = net_.board[kKind].data();
    const Block* const weights = net_.board_output[head].data();
    const int linear = state.pieces.linear + net_.output_bias[head];
    for (const Move move : moves) {
      const Spot& start = spots_[move.from];
      const Spot& end = spots_[move.to];
      const Block* const gone = rows + start.cell * width;
      const Block* const come = rows + end.cell * width;
      Sum sum = kChannelBlocks > 0 ? weigh_pieces<kKind>(state, move, head) : Sum{};
      for (std::size_t i = 0; i < width; ++i)
        sum += (Lanes(state.board[i]) + Lanes(gone[i])).weighed(come[i], weights[i]);
      const int shift = end.linear[kKind] - start.linear[kKind];
      *out++ = static_cast<int>(((sum.total() * kPerSum >> output_bits) + (linear + shift) * kPerLinear + kHalf) >> 32);
    }
  }

 private:
  using Block = Quantised::Block;
  using Spot = Quantised::Spot;
  using Units = std::array<Lanes, kChannelBlocks>;

  static constexpr int kViewer = 2;
  static constexpr int kRanks = Quantised::kNowherePoint.y + Quantised::kWindowSide;

  // Where one of the seat's pieces stands.
  struct Slot {
    std::uint16_t place;
    std::uint16_t output;  // the start of its weights in Quantised::piece_output, in 8 bytes
  };

  struct alignas(64) Pieces {
    Planes own;
    Planes others;
    std::array<std::uint8_t, Quantised::kNowhere + 1> slot_of{};
    int linear = 0;
    std::size_t slots_used = 0;
    std::array<Slot, kMaxPieces> slots;
    // A bit for each file, so that a stretch of them picks a row of Quantised::rank_sums.
    std::array<std::uint32_t, kRanks> others_by_rank{};
  };

  struct State {
    Pieces pieces;
    std::array<Block, (kWidthBlocks > 0) ? kWidthBlocks : Network::kWidths.back() / Quantised::kBlockSize> board;
    std::array<std::array<Block, kChannelBlocks>, kMaxPieces> channels{};  // by slot
  };

  HALMA_INLINE static const Block* block_at(const Block* blocks, std::size_t eighths) {
    return reinterpret_cast<const Block*>(reinterpret_cast<const std::uint64_t*>(blocks) + eighths);
  }

  // The weights between one square and the pieces that look at it.
  class Sight {
   public:
    HALMA_INLINE Sight(const Quantised& network, const Spot& spot)
        : rows_(network.neighbours.data()), starts_(&network.neighbour_at[Quantised::kFarthest - spot.place]) {}
    // What a piece of this kind on the square adds to the viewer, or with kViewer what the viewer adds to that piece.
    HALMA_INLINE const Block* from(Slot viewer, int kind) const {
      return block_at(rows_, starts_[viewer.place]) + kind * kChannelBlocks;
    }

   private:
    const Block* rows_;
    const std::uint16_t* starts_;
  };

  HALMA_INLINE std::size_t board_blocks() const { return kWidthBlocks > 0 ? kWidthBlocks : net_.width; }

  HALMA_INLINE static Slot slot_at(const Spot& spot) {
    return {spot.place, static_cast<std::uint16_t>(spot.cell * kChannelBlocks * sizeof(Block) / 8)};
  }

  HALMA_INLINE static int differences(const Pieces& pieces, const Planes& own, const Planes& others) {
    int count = 0;
    for (int plane = 0; plane < kPlanes; ++plane)
      count +=
          std::popcount((pieces.own.bits[plane] ^ own.bits[plane]) | (pieces.others.bits[plane] ^ others.bits[plane]));
    return count;
  }

  HALMA_INLINE State& state_for(const Outlook& outlook) {
    const Planes others = outlook.occupied - outlook.own;
    State& state = states_[outlook.ply % states_.size()];
    const int changes = differences(state.pieces, outlook.own, others);
    if (changes == 0) return state;
    State* source = &states_[(outlook.ply - 1) % states_.size()];
    const int changes_since_parent = differences(source->pieces, outlook.own, others);
    if (changes_since_parent == 0) return *source;
    if (changes_since_parent <= changes) {
      state.pieces = source->pieces;
    } else {
      source = &state;
    }
    move_all<kOther>(source, state, state.pieces.others, others);
    move_all<kOwn>(source, state, state.pieces.own, outlook.own);
    return state;
  }

  // The first move also copies the units from `source`.
  template <int kKind>
  HALMA_INLINE void move_all(State*& source, State& state, Planes& known, const Planes& wanted) {
    if (known == wanted) return;
    BitIterator starts(known - wanted);
    BitIterator ends(wanted - known);
    known = wanted;
    while ((starts.filled_planes() | ends.filled_planes()) != 0)
      move<kKind>(*std::exchange(source, &state), state, starts.next(), ends.next());
  }

  template <int kKind>
  HALMA_INLINE void move(const State& source, State& state, int from, int to) {
    const Spot start = spots_[from];
    const Spot end = spots_[to];
    Pieces& pieces = state.pieces;
    pieces.linear += end.linear[kKind] - start.linear[kKind];
    const std::size_t width = board_blocks();
    const Block* const rows = net_.board[kKind].data();
    for (std::size_t i = 0; i < width; ++i) {
      (Lanes(source.board[i]) + Lanes(rows[start.cell * width + i]) - Lanes(rows[end.cell * width + i]))
          .store(state.board[i]);
    }
    if constexpr (kChannelBlocks == 0) return;

    std::size_t own_slot = 0;  // NOLINT(misc-const-correctness): set for an own piece
    Units mover;               // NOLINT(misc-const-correctness): likewise
    if constexpr (kKind == kOwn) {
      own_slot = from == Quantised::kNowhere ? free_slot(pieces) : pieces.slot_of[from];
      pieces.slots[own_slot] = slot_at(spots_[Quantised::kNowhere]);
      mover = newcomer(pieces, end);
    }
    const Sight of_start(net_, start);
    const Sight of_end(net_, end);
    for (std::size_t slot = 0, count = pieces.slots_used; slot < count; ++slot) {
      const Block* gone = of_start.from(pieces.slots[slot], kKind);
      const Block* come = of_end.from(pieces.slots[slot], kKind);
      for (int i = 0; i < kChannelBlocks; ++i)
        (Lanes(source.channels[slot][i]) + Lanes(gone[i]) - Lanes(come[i])).store(state.channels[slot][i]);
      if constexpr (kKind == kOwn) add(mover, come + kViewer * kChannelBlocks);
    }

    if constexpr (kKind == kOwn) {
      for (int i = 0; i < kChannelBlocks; ++i) mover[i].store(state.channels[own_slot][i]);
      pieces.slots[own_slot] = slot_at(end);
      pieces.slot_of[to] = static_cast<std::uint8_t>(own_slot);
    } else {
      for (const Spot& spot : {start, end})
        pieces.others_by_rank[Window::kReach + spot.y] ^= 1U << (Window::kReach + spot.x);
    }
  }

  HALMA_INLINE std::size_t free_slot(Pieces& pieces) const {
    std::size_t slot = 0;
    while (pieces.slots[slot].place != spots_[Quantised::kNowhere].place) ++slot;
    pieces.slots_used = std::max(pieces.slots_used, slot + 1);
    return slot;
  }

  HALMA_INLINE static void add(Units& units, const Block* row) {
    for (int i = 0; i < kChannelBlocks; ++i) units[i] = units[i] + Lanes(row[i]);
  }

  // The channels of an own piece on this square, still without what they see of their own army.
  HALMA_INLINE Units newcomer(const Pieces& pieces, const Spot& spot) const {
    constexpr std::size_t kPatterns = 1 << Quantised::kWindowSide;
    Units units;
    for (int i = 0; i < kChannelBlocks; ++i) units[i] = Lanes(net_.piece_bias[spot.cell * kChannelBlocks + i]);
    const Block* const sums = net_.rank_sums.data();
    for (std::size_t rank = 0; rank < Quantised::kWindowSide; ++rank) {
      const std::size_t pattern = pieces.others_by_rank[spot.y + rank] >> spot.x & (kPatterns - 1);
      add(units, sums + (rank * kPatterns + pattern) * kChannelBlocks);
    }
    return units;
  }

  // The channels' part of the sum after a move. It takes in all pieces, even those that see neither end of the move,
  // because a loop over only some would be mispredicted. A piece that moves is nowhere meanwhile.
  template <int kKind>
  HALMA_INLINE Sum weigh_pieces(State& state, Move move, int head) const {
    Pieces& pieces = state.pieces;
    const Spot& end = spots_[move.to];
    const bool lifts = kKind == kOwn && !move.is_pass();
    Units mover = kKind == kOwn ? newcomer(pieces, end) : Units{};
    if (lifts) pieces.slots[pieces.slot_of[move.from]] = slot_at(spots_[Quantised::kNowhere]);
    const Sight of_start(net_, spots_[move.from]);
    const Sight of_end(net_, end);
    const Block* const outputs = net_.piece_output[head].data();
    Sum sum{};
    HALMA_UNROLL
    for (std::size_t slot = 0, count = pieces.slots_used; slot < count; ++slot) {
      const Block* gone = of_start.from(pieces.slots[slot], kKind);
      const Block* come = of_end.from(pieces.slots[slot], kKind);
      const Block* weights = block_at(outputs, pieces.slots[slot].output);
      for (int i = 0; i < kChannelBlocks; ++i)
        sum += (Lanes(state.channels[slot][i]) + Lanes(gone[i])).weighed(come[i], weights[i]);
      if constexpr (kKind == kOwn) add(mover, come + kViewer * kChannelBlocks);
    }
    if (!lifts) return sum;
    pieces.slots[pieces.slot_of[move.from]] = slot_at(spots_[move.from]);
    for (int i = 0; i < kChannelBlocks; ++i) sum += mover[i].weighed(outputs[end.cell * kChannelBlocks + i]);
    return sum;
  }

  std::array<State, 8> states_;
  const Quantised& net_;
  const Spot* spots_;
};

template <int kChannelBlocks, int kWidthBlocks>
class Nnue final : public Model {
 public:
  Nnue(const Quantised& network, int seats) {
    for (Seat seat = 0; seat < seats; ++seat) seats_[seat] = std::make_unique<Seen>(network, seat);
  }

  int to_go(const Outlook& outlook) override {
    const Move pass{};
    int estimate = 0;
    to_go_after(outlook, true, {&pass, 1}, &estimate);
    return estimate;
  }

  void to_go_after(const Outlook& outlook, bool own_moves, std::span<const Move> moves, int* out) override {
    Seen& seen = *seats_[outlook.seat];
    if (own_moves) {
      seen.template rate<Seen::kOwn>(outlook, moves, out);
    } else {
      seen.template rate<Seen::kOther>(outlook, moves, out);
    }
  }

  bool is_calibrated() const override { return true; }

 private:
  using Seen = Accumulators<kChannelBlocks, kWidthBlocks>;
  std::array<std::unique_ptr<Seen>, kMaxSeats> seats_;
};

template <int kChannelBlocks>
std::unique_ptr<Model> make_for_width(const Quantised& network, int seats) {
#ifndef __wasm__  // where each copy adds to the download
  if (network.width == 4) return std::make_unique<Nnue<kChannelBlocks, 4>>(network, seats);
  if (network.width == 8) return std::make_unique<Nnue<kChannelBlocks, 8>>(network, seats);
#endif
  return std::make_unique<Nnue<kChannelBlocks, 0>>(network, seats);
}

inline std::unique_ptr<Model> make_for_shape(const Quantised& network, int seats) {
  if (network.channels == 0) return std::make_unique<Nnue<0, 0>>(network, seats);
  return network.channels == 1 ? make_for_width<1>(network, seats) : make_for_width<2>(network, seats);
}
