// No include guard: each instruction set includes this after defining Lanes and Sum.

// One seat's accumulator. It stays as it was for the last board asked about, and only the squares that differ are added
// or taken off, so callers need not report their moves.
template <int kChannelBlocks>
class Accumulator {
 public:
  Accumulator(const Quantised& network, Seat seat) : net_(network), cell_of_(network.cell_of[seat].data()) {
    std::ranges::copy(net_.board_bias, board_.begin());
  }

  void catch_up(const Planes& own, const Planes& others) {
    for (const Square square : own_ - own) lift<kOwn>(cell_of_[square]);
    for (const Square square : others_ - others) lift<kOther>(cell_of_[square]);
    for (const Square square : own - own_) place<kOwn>(cell_of_[square]);
    for (const Square square : others - others_) place<kOther>(cell_of_[square]);
    own_ = own;
    others_ = others;
  }

  template <int kKind>
  void rate(std::span<const Move> moves, int head, int* out) {
    constexpr std::int64_t kOne = std::int64_t{kMove} << 32;
    constexpr std::int64_t kPerSum = kOne / (Quantised::kUnit * Quantised::kUnit * Quantised::kOutputUnit);
    constexpr std::int64_t kPerLinear = kOne / Quantised::kLinearUnit;
    constexpr std::int64_t kHalf = std::int64_t{1} << 31;
    const Sum pieces = weigh_pieces(head);
    const int width = net_.width;
    const Block* const rows = net_.board[kKind].data();
    const Block* const weights = net_.board_output[head].data();
    const int linear = linear_ + net_.output_bias[head];
    for (const Move move : moves) {
      const int from = cell_of_[move.from];
      const int to = cell_of_[move.to];
      Sum sum = pieces;
      for (int i = 0; i < width; ++i)
        sum += (Lanes(board_[i]) - Lanes(rows[from * width + i]) + Lanes(rows[to * width + i])).weighed(weights[i]);
      if (kChannelBlocks > 0 && from != to) sum += change_of_pieces<kKind>(from, to, head);
      const int shift = net_.cells[to].linear[kKind] - net_.cells[from].linear[kKind];
      *out++ = static_cast<int>((sum.total() * kPerSum + (linear + shift) * kPerLinear + kHalf) >> 32);
    }
  }

  static constexpr int kOwn = 0;
  static constexpr int kOther = 1;

 private:
  using Block = Quantised::Block;
  using Channels = std::array<Block, kChannelBlocks>;
  // A bit for each piece's slot. The first word has the seat's own.
  struct alignas(16) Slots {
    std::array<std::uint32_t, 4> words{};
  };
  static constexpr int kWord = 32;

  HALMA_INLINE static int across(const Quantised::Cell& cell) { return Features::kSpan + cell.x - cell.y; }

  // The pieces in a cell's window, and on the cell itself.
  HALMA_INLINE Slots near(const Quantised::Cell& cell) const {
    Slots slots;
    for (int i = 0; i < 4; ++i)
      slots.words[i] = files_[kMargin + cell.x].words[i] & ranks_[kMargin + cell.y].words[i] &
                       diagonals_[kMargin + across(cell)].words[i];
    return slots;
  }

  HALMA_INLINE void flip(const Quantised::Cell& cell, int slot) {
    const std::uint32_t bit = 1U << (slot % kWord);
    const int word = slot / kWord;
    used_.words[word] ^= bit;
    for (int i = -Window::kReach; i <= Window::kReach; ++i) {
      files_[kMargin + cell.x + i].words[word] ^= bit;
      ranks_[kMargin + cell.y + i].words[word] ^= bit;
    }
    for (int i = -Window::kSideways; i <= Window::kSideways; ++i)
      diagonals_[kMargin + across(cell) + i].words[word] ^= bit;
  }

  // The weights between one cell and the pieces that look at it.
  class Sight {
   public:
    HALMA_INLINE Sight(const Quantised& network, int place)
        : rows_(reinterpret_cast<const std::uint64_t*>(network.neighbours.data())),
          starts_(network.neighbour_at.data() + Window::kLargestOffset - place) {}
    // What a piece of this kind on the cell adds to the viewer, or with kViewer what the viewer adds to that piece.
    HALMA_INLINE const Block* from(std::size_t viewer, int kind) const {
      return reinterpret_cast<const Block*>(rows_ + starts_[viewer]) + kind * kChannelBlocks;
    }

   private:
    const std::uint64_t* rows_;
    const std::uint16_t* starts_;
  };
  static constexpr int kViewer = 2;

  template <int kKind, bool kAdds>
  HALMA_INLINE void update(int cell) {
    const auto apply = [](Block& units, const Block& row) {
      (kAdds ? Lanes(units) + Lanes(row) : Lanes(units) - Lanes(row)).store(units);
    };
    const Quantised::Cell& where = net_.cells[cell];
    linear_ += kAdds ? where.linear[kKind] : -where.linear[kKind];
    for (int i = 0, width = net_.width; i < width; ++i) apply(board_[i], net_.board[kKind][cell * width + i]);
    if constexpr (kChannelBlocks == 0) return;
    const std::uint32_t viewers = near(where).words[0];
    for (std::uint32_t left = viewers; left != 0; left &= left - 1) {
      const int slot = std::countr_zero(left);
      const Block* row = Sight(net_, where.place).from(places_[slot], kKind);
      for (int i = 0; i < kChannelBlocks; ++i) apply(channels_[slot][i], row[i]);
    }
    for (std::uint32_t& stale : stale_) stale |= viewers;
  }

  template <int kKind>
  HALMA_INLINE void lift(int cell) {
    update<kKind, false>(cell);
    if constexpr (kChannelBlocks > 0) flip(net_.cells[cell], slot_of_[cell]);
  }

  template <int kKind>
  HALMA_INLINE void place(int cell) {
    update<kKind, true>(cell);
    if constexpr (kChannelBlocks == 0) return;
    int word = kKind;
    while (used_.words[word] == ~0U) ++word;
    const int slot = kWord * word + std::countr_one(used_.words[word]);
    const Quantised::Cell& where = net_.cells[cell];
    if constexpr (kKind == kOwn) {
      std::array<Lanes, kChannelBlocks> units = newcomer(cell);
      for (std::uint32_t left = near(where).words[0]; left != 0; left &= left - 1)
        add(units, Sight(net_, where.place).from(places_[std::countr_zero(left)], kViewer));
      for (int i = 0; i < kChannelBlocks; ++i) units[i].store(channels_[slot][i]);
      for (const int head : {0, 1})
        std::copy_n(&net_.piece_output[head][cell * kChannelBlocks], kChannelBlocks, weights_[head][slot].begin());
      for (std::uint32_t& stale : stale_) stale |= 1U << slot;
    }
    places_[slot] = where.place;
    slot_of_[cell] = static_cast<std::uint8_t>(slot);
    flip(where, slot);
  }

  HALMA_INLINE static void add(std::array<Lanes, kChannelBlocks>& units, const Block* row) {
    for (int i = 0; i < kChannelBlocks; ++i) units[i] = units[i] + Lanes(row[i]);
  }

  // The channels of an own piece on this cell, still without what they see of their own army.
  HALMA_INLINE std::array<Lanes, kChannelBlocks> newcomer(int cell) const {
    const Quantised::Cell& where = net_.cells[cell];
    std::array<Lanes, kChannelBlocks> units;
    for (int i = 0; i < kChannelBlocks; ++i) units[i] = Lanes(net_.piece_bias[cell * kChannelBlocks + i]);
    const Slots slots = near(where);
    for (int word = 1; word < 4; ++word)
      for (std::uint32_t left = slots.words[word]; left != 0; left &= left - 1)
        add(units, Sight(net_, places_[kWord * word + std::countr_zero(left)]).from(where.place, kOther));
    return units;
  }

  HALMA_INLINE Sum weigh_pieces(int head) {
    if constexpr (kChannelBlocks == 0) return {};
    Sum total = totals_[head];
    for (std::uint32_t left = std::exchange(stale_[head], 0); left != 0; left &= left - 1) {
      const int slot = std::countr_zero(left);
      Sum sum{};
      if ((used_.words[0] >> slot & 1) != 0) {
        const Block* weights = weights_[head][slot].data();
        for (int i = 0; i < kChannelBlocks; ++i) sum += Lanes(channels_[slot][i]).weighed(weights[i]);
      }
      total += sum - sums_[head][slot];
      sums_[head][slot] = sum;
    }
    return totals_[head] = total;
  }

  // Only the pieces that see either end of a move change their part of the sum.
  template <int kKind>
  HALMA_INLINE Sum change_of_pieces(int from, int to, int head) const {
    const Quantised::Cell& start = net_.cells[from];
    const Quantised::Cell& end = net_.cells[to];
    const Block* const weights = net_.piece_output[head].data();
    std::uint32_t viewers = near(start).words[0] | near(end).words[0];
    Sum change{};
    std::array<Lanes, kChannelBlocks> mover;  // NOLINT(misc-const-correctness): set for an own piece
    if constexpr (kKind == kOwn) {
      viewers ^= 1U << slot_of_[from];
      change = change - sums_[head][slot_of_[from]];
      mover = newcomer(to);
    }
    const Sight of_start(net_, start.place);
    const Sight of_end(net_, end.place);
    for (; viewers != 0; viewers &= viewers - 1) {
      const auto slot = static_cast<std::size_t>(std::countr_zero(viewers));
      const Block* gone = of_start.from(places_[slot], kKind);
      const Block* come = of_end.from(places_[slot], kKind);
      Sum part{};
      for (int i = 0; i < kChannelBlocks; ++i)
        part += (Lanes(channels_[slot][i]) - Lanes(gone[i]) + Lanes(come[i])).weighed(weights_[head][slot][i]);
      change += part - sums_[head][slot];
      if constexpr (kKind == kOwn) add(mover, come + kViewer * kChannelBlocks);
    }
    if constexpr (kKind == kOwn)
      for (int i = 0; i < kChannelBlocks; ++i) change += mover[i].weighed(weights[to * kChannelBlocks + i]);
    return change;
  }

  static constexpr int kMargin = std::max(Window::kReach, Window::kSideways);

  const Quantised& net_;
  const std::uint8_t* cell_of_;
  Planes own_;
  Planes others_;
  int linear_ = 0;
  std::array<Block, Network::kWidths.back() / Quantised::kBlockSize> board_;

  // By slot.
  std::array<Channels, kWord> channels_{};
  std::array<std::array<Channels, kWord>, 2> weights_;  // of the output, by head
  std::array<std::uint16_t, 4 * kWord> places_{};
  std::array<std::uint8_t, kSquareSlots> slot_of_{};  // by cell
  Slots used_;
  // The pieces whose windows reach each line of the board.
  std::array<Slots, Features::kSpan + 2 * kMargin> files_;
  std::array<Slots, Features::kSpan + 2 * kMargin> ranks_;
  std::array<Slots, 2 * Features::kSpan + 2 * kMargin> diagonals_;
  // For each head: each own piece's part of the sum, their total, and the slots whose part is out of date.
  std::array<std::array<Sum, kWord>, 2> sums_{};
  std::array<Sum, 2> totals_{};
  std::array<std::uint32_t, 2> stale_{};
};

template <int kChannelBlocks>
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
    seen.catch_up(outlook.own, outlook.occupied - outlook.own);
    const int head = outlook.moves_next ? 1 : 0;
    if (own_moves) {
      seen.template rate<Seen::kOwn>(moves, head, out);
    } else {
      seen.template rate<Seen::kOther>(moves, head, out);
    }
  }

  bool is_calibrated() const override { return true; }

 private:
  using Seen = Accumulator<kChannelBlocks>;
  std::array<std::unique_ptr<Seen>, kMaxSeats> seats_;
};

inline std::unique_ptr<Model> make_for_channels(const Quantised& network, int seats) {
  if (network.channels == 0) return std::make_unique<Nnue<0>>(network, seats);
  return std::make_unique<Nnue<Network::kChannels / Quantised::kBlockSize>>(network, seats);
}
