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

// One seat's accumulator. It stays as it was for the last board asked about, and only the pieces that differ are moved,
// so callers need not report their moves. The usual widths are constants, which unrolls their loops; 0 stands for any.
template <int kChannelBlocks, int kWidthBlocks>
class Accumulator {
 public:
  static constexpr int kOwn = 0;
  static constexpr int kOther = 1;

  Accumulator(const Quantised& network, Seat seat) : net_(network), spots_(network.spots[seat].data()) {
    std::ranges::copy(net_.board_bias, board_.begin());
    const Spot& nowhere = spots_[Quantised::kNowhere];
    places_.fill(nowhere.place);
    files_[Window::kReach + nowhere.x] = ranks_[Window::kReach + nowhere.y] = (1U << kMaxPieces) - 1;
  }

  HALMA_INLINE void catch_up(const Planes& own, const Planes& occupied) {
    move_all<kOther>(others_, occupied - own);
    move_all<kOwn>(own_, own);
  }

  template <int kKind>
  void rate(std::span<const Move> moves, int head, int* out) {
    constexpr std::int64_t kOne = std::int64_t{kMove} << 32;
    constexpr std::int64_t kPerSum = kOne / (Quantised::kUnit * Quantised::kUnit);
    const int output_bits = std::countr_zero(static_cast<unsigned>(net_.output_unit));
    constexpr std::int64_t kPerLinear = kOne / Quantised::kLinearUnit;
    constexpr std::int64_t kHalf = std::int64_t{1} << 31;
    const Sum pieces = weigh_pieces(head);
    const std::size_t width = board_blocks();
    const Block* const rows = net_.board[kKind].data();
    const Block* const weights = net_.board_output[head].data();
    const int linear = linear_ + net_.output_bias[head];
    for (const Move move : moves) {
      const Spot& start = spots_[move.from];
      const Spot& end = spots_[move.to];
      const Block* const gone = rows + start.cell * width;
      const Block* const come = rows + end.cell * width;
      Sum sum = pieces;
      for (std::size_t i = 0; i < width; ++i) sum += (Lanes(board_[i]) + Lanes(gone[i])).weighed(come[i], weights[i]);
      if (kChannelBlocks > 0 && !move.is_pass()) sum += change_of_pieces<kKind>(move, head);
      const int shift = end.linear[kKind] - start.linear[kKind];
      *out++ = static_cast<int>(((sum.total() * kPerSum >> output_bits) + (linear + shift) * kPerLinear + kHalf) >> 32);
    }
  }

 private:
  using Block = Quantised::Block;
  using Spot = Quantised::Spot;
  using Channels = std::array<Block, kChannelBlocks>;
  using Units = std::array<Lanes, kChannelBlocks>;
  // A bit for each of the seat's pieces.
  using Slots = std::uint32_t;

  // What one head makes of a piece's channels.
  struct Output {
    Channels weights;
    Sum sum;
  };

  HALMA_INLINE std::size_t board_blocks() const { return kWidthBlocks > 0 ? kWidthBlocks : net_.width; }

  // The weights between one square and the pieces that look at it.
  class Sight {
   public:
    HALMA_INLINE Sight(const Quantised& network, const Spot& spot)
        : rows_(reinterpret_cast<const std::uint64_t*>(network.neighbours.data())),
          starts_(&network.neighbour_at[Quantised::kFarthest - spot.place]) {}
    // What a piece of this kind on the square adds to the viewer, or with kViewer what the viewer adds to that piece.
    HALMA_INLINE const Block* from(std::size_t viewer, int kind) const {
      return reinterpret_cast<const Block*>(rows_ + starts_[viewer]) + kind * kChannelBlocks;
    }

   private:
    const std::uint64_t* rows_;
    const std::uint16_t* starts_;
  };
  static constexpr int kViewer = 2;
  static constexpr std::uint64_t kRowBytes = kChannelBlocks * sizeof(Block);
  static_assert(kChannelBlocks <= 1, "kRowBytes has to be a power of two");

  // The own pieces that may see the square.
  HALMA_INLINE Slots near(const Spot& spot) const {
    return files_[Window::kReach + spot.x] & ranks_[Window::kReach + spot.y];
  }

  HALMA_INLINE void flip(const Spot& spot, Slots piece) {
    for (int i = 0; i < Quantised::kWindowSide; ++i) files_[spot.x + i] ^= piece, ranks_[spot.y + i] ^= piece;
  }

  template <int kKind>
  HALMA_INLINE void move_all(Planes& known, const Planes& wanted) {
    BitIterator starts(known - wanted);
    BitIterator ends(wanted - known);
    known = wanted;
    while ((starts.filled_planes() | ends.filled_planes()) != 0) move<kKind>(starts.next(), ends.next());
  }

  template <int kKind>
  HALMA_INLINE void move(int from, int to) {
    const auto apply = [](Block& units, const Block& gone, const Block& come) {
      (Lanes(units) + Lanes(gone) - Lanes(come)).store(units);
    };
    const Spot start = spots_[from];
    const Spot end = spots_[to];
    linear_ += end.linear[kKind] - start.linear[kKind];
    const std::size_t width = board_blocks();
    const Block* const rows = net_.board[kKind].data();
    for (std::size_t i = 0; i < width; ++i) apply(board_[i], rows[start.cell * width + i], rows[end.cell * width + i]);
    if constexpr (kChannelBlocks == 0) return;

    Slots viewers = near(start) | near(end);
    const int own_slot = from == Quantised::kNowhere ? std::countr_zero(near(start)) : slot_of_[from];
    for (Slots& stale : stale_) stale |= viewers;
    Units mover;  // NOLINT(misc-const-correctness): set for an own piece
    if constexpr (kKind == kOwn) {
      viewers ^= 1U << own_slot;
      mover = newcomer(end);
    }
    const Sight of_start(net_, start);
    const Sight of_end(net_, end);
    for (; viewers != 0; viewers &= viewers - 1) {
      const auto slot = static_cast<std::size_t>(std::countr_zero(viewers));
      const Block* gone = of_start.from(places_[slot], kKind);
      const Block* come = of_end.from(places_[slot], kKind);
      for (int i = 0; i < kChannelBlocks; ++i) apply(units_[slot][i], gone[i], come[i]);
      if constexpr (kKind == kOwn) add(mover, come + kViewer * kChannelBlocks);
    }

    if constexpr (kKind == kOwn) {
      for (int i = 0; i < kChannelBlocks; ++i) {
        mover[i].store(units_[own_slot][i]);
        for (const int head : {0, 1})
          Lanes(net_.piece_output[head][end.cell * kChannelBlocks + i]).store(outputs_[head][own_slot].weights[i]);
      }
      places_[own_slot] = end.place;
      slot_of_[to] = static_cast<std::uint8_t>(own_slot);
      flip(start, 1U << own_slot);
      flip(end, 1U << own_slot);
    } else {
      for (const Spot& spot : {start, end})
        others_by_rank_[Window::kReach + spot.y] ^= kRowBytes << (Window::kReach + spot.x);
    }
  }

  HALMA_INLINE static void add(Units& units, const Block* row) {
    for (int i = 0; i < kChannelBlocks; ++i) units[i] = units[i] + Lanes(row[i]);
  }

  // The channels of an own piece on this square, still without what they see of their own army.
  HALMA_INLINE Units newcomer(const Spot& spot) const {
    constexpr std::size_t kPatterns = 1 << Quantised::kWindowSide;
    Units units;
    for (int i = 0; i < kChannelBlocks; ++i) units[i] = Lanes(net_.piece_bias[spot.cell * kChannelBlocks + i]);
    const std::uint64_t* const others = &others_by_rank_[spot.y];
    const auto* const sums = reinterpret_cast<const std::byte*>(net_.rank_sums.data());
    for (std::size_t rank = 0; rank < Quantised::kWindowSide; ++rank) {
      const std::size_t pattern = others[rank] >> spot.x & (kPatterns - 1) * kRowBytes;
      add(units, reinterpret_cast<const Block*>(sums + pattern) + rank * kPatterns * kChannelBlocks);
    }
    return units;
  }

  HALMA_INLINE Sum weigh_pieces(int head) {
    Sum total = totals_[head];
    for (Slots left = std::exchange(stale_[head], 0); left != 0; left &= left - 1) {
      const auto slot = static_cast<std::size_t>(std::countr_zero(left));
      Output& output = outputs_[head][slot];
      Sum sum{};
      for (int i = 0; i < kChannelBlocks; ++i) sum += Lanes(units_[slot][i]).weighed(output.weights[i]);
      total += sum - output.sum;
      output.sum = sum;
    }
    return totals_[head] = total;
  }

  // Only the pieces that see either end of a move change their part of the sum.
  template <int kKind>
  HALMA_INLINE Sum change_of_pieces(Move move, int head) const {
    const Spot& start = spots_[move.from];
    const Spot& end = spots_[move.to];
    Slots viewers = near(start) | near(end);
    const Output* const outputs = outputs_[head].data();
    Sum change{};
    Units mover;  // NOLINT(misc-const-correctness): set for an own piece
    if constexpr (kKind == kOwn) {
      viewers ^= 1U << slot_of_[move.from];
      change = change - outputs[slot_of_[move.from]].sum;
      mover = newcomer(end);
    }
    const Sight of_start(net_, start);
    const Sight of_end(net_, end);
    for (; viewers != 0; viewers &= viewers - 1) {
      const auto slot = static_cast<std::size_t>(std::countr_zero(viewers));
      const Block* gone = of_start.from(places_[slot], kKind);
      const Block* come = of_end.from(places_[slot], kKind);
      for (int i = 0; i < kChannelBlocks; ++i)
        change += (Lanes(units_[slot][i]) + Lanes(gone[i])).weighed(come[i], outputs[slot].weights[i]);
      change = change - outputs[slot].sum;
      if constexpr (kKind == kOwn) add(mover, come + kViewer * kChannelBlocks);
    }
    if constexpr (kKind == kOwn)
      for (int i = 0; i < kChannelBlocks; ++i)
        change += mover[i].weighed(net_.piece_output[head][end.cell * kChannelBlocks + i]);
    return change;
  }

  static constexpr int kLines = Quantised::kNowherePoint.x + Quantised::kWindowSide;

  // By slot.
  std::array<Channels, kMaxPieces> units_{};
  std::array<std::array<Output, kMaxPieces>, 2> outputs_{};  // by head
  std::array<Block, Network::kWidths.back() / Quantised::kBlockSize> board_;
  std::array<Sum, 2> totals_{};   // of the pieces' sums
  std::array<Slots, 2> stale_{};  // the pieces whose sums are out of date
  const Quantised& net_;
  const Spot* spots_;
  Planes own_;
  Planes others_;
  int linear_ = 0;
  std::array<std::uint16_t, kMaxPieces> places_;
  std::array<std::uint8_t, Quantised::kNowhere + 1> slot_of_{};
  // The pieces whose windows reach each line of the board.
  std::array<Slots, kLines> files_{};
  std::array<Slots, kLines> ranks_{};
  // A bit for each file, times kRowBytes, so that a stretch of them is at once a place in Quantised::rank_sums.
  std::array<std::uint64_t, kLines> others_by_rank_{};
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
    seen.catch_up(outlook.own, outlook.occupied);
    const int head = outlook.moves_next ? 1 : 0;
    if (own_moves) {
      seen.template rate<Seen::kOwn>(moves, head, out);
    } else {
      seen.template rate<Seen::kOther>(moves, head, out);
    }
  }

  bool is_calibrated() const override { return true; }

 private:
  using Seen = Accumulator<kChannelBlocks, kWidthBlocks>;
  std::array<std::unique_ptr<Seen>, kMaxSeats> seats_;
};

inline std::unique_ptr<Model> make_for_shape(const Quantised& network, int seats) {
  constexpr int kChannels = Network::kChannels / Quantised::kBlockSize;
  if (network.channels == 0) return std::make_unique<Nnue<0, 0>>(network, seats);
  if (network.width == 4) return std::make_unique<Nnue<kChannels, 4>>(network, seats);
  if (network.width == 8) return std::make_unique<Nnue<kChannels, 8>>(network, seats);
  return std::make_unique<Nnue<kChannels, 0>>(network, seats);
}
