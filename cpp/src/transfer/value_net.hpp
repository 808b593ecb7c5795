#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>

#include "race/race.hpp"

namespace halma::transfer {

// Estimates the moves that an army still needs: a weight for each square, plus one layer of rectifiers, which learn
// what squares are worth together, as the rungs of a ladder are. Half of the rectifiers add and half subtract.
class ValueNet {
 public:
  static constexpr int kUnits = 128;
  // Values are whole numbers, so many to a move.
  static constexpr int kPerMove = 512;

  template <typename Unit, typename Direct>
  struct alignas(64) Weights {
    std::array<std::array<Unit, kUnits>, kSquareSlots> units;
    std::array<Direct, kSquareSlots> direct;
  };
  // Learning needs fine steps, and searching is several times as fast on small integers.
  using Fine = Weights<float, float>;
  using Rounded = Weights<std::int16_t, std::int32_t>;

  // It starts near the sum of `square_values`, which are in moves.
  ValueNet(const std::array<float, kSquareSlots>& square_values, int pieces, std::uint64_t seed);

  std::int32_t value(const Planes& army) const;
  // The value after each move.
  void values_after(const Planes& army, std::span<const Move> moves, std::span<std::int32_t> values) const;

  // Moves the army's value about `rate` of the way to the target. The change shows after `publish`.
  void learn(const Planes& army, std::int32_t target, float rate);
  void publish();

 private:
  std::unique_ptr<Fine> fine_ = std::make_unique<Fine>();
  std::unique_ptr<Rounded> rounded_ = std::make_unique<Rounded>();
  int pieces_;
  bool avx2_;
};

}  // namespace halma::transfer
