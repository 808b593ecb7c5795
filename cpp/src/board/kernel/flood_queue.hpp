// The floods of Kernel::count_replies. Included after body.hpp.
#pragma once

// NOLINTBEGIN(modernize-avoid-c-arrays): as in body.hpp

// Floods on many boards, which are put off so that they can run side by side. Each then drops out without a branch.
class FloodQueue {
 public:
  HALMA_INLINE explicit FloodQueue(const Mobility& mobility) : mobility_(mobility) {}

  // The board for the floods that are added next.
  HALMA_INLINE void open(Lanes occupied) {
    if (boards_ == kBoards || floods_ + kMaxPieces > kFloods) run();
    routes_[boards_++] = AllRoutes(mobility_.hop_from, occupied, occupied);
  }
  HALMA_INLINE void add(Lanes squares) {
    sets_[floods_] = squares;
    routes_of_[floods_++] = &routes_[boards_ - 1];
  }
  // How many squares all floods have covered.
  HALMA_INLINE std::int64_t finish() {
    run();
    return total_;
  }

 private:
  static constexpr std::size_t kBoards = 32;
  static constexpr std::size_t kFloods = 63;

  void run() {
    for (std::uint64_t growing = (std::uint64_t{1} << floods_) - 1; growing != 0;) {
      for (std::uint64_t left = std::exchange(growing, 0); left != 0; left &= left - 1) {
        const auto index = static_cast<std::size_t>(Lanes::lowest_index(left));
        const Lanes before = sets_[index];
        const Lanes further = sets_[index] = routes_of_[index]->spread(before);
        growing |= static_cast<std::uint64_t>((further - before).any()) << index;
      }
    }
    // No byte gains more than 8 from a set.
    constexpr std::size_t kSetsInAByte = 31;
    for (std::size_t index = 0; index < floods_;) {
      Lanes counts(Planes{});
      for (const std::size_t end = std::min(floods_, index + kSetsInAByte); index < end; ++index)
        counts = counts + sets_[index].byte_counts();
      total_ += total_of(counts);
    }
    boards_ = floods_ = 0;
  }

  AllRoutes routes_[kBoards];
  Lanes sets_[kFloods];
  const AllRoutes* routes_of_[kFloods];
  const Mobility& mobility_;
  std::size_t boards_ = 0;
  std::size_t floods_ = 0;
  std::int64_t total_ = 0;
};

// NOLINTEND(modernize-avoid-c-arrays)
