#include "transfer/value_net.hpp"

#include <algorithm>
#include <cmath>

#include "support/random.hpp"
#include "support/simd.hpp"

namespace halma::transfer {
namespace {

using Fine = ValueNet::Fine;
using Rounded = ValueNet::Rounded;
constexpr int kUnits = ValueNet::kUnits;
constexpr int kAdding = kUnits / 2;
constexpr int kLanes = 16;
using Units = std::array<std::int16_t, kUnits>;

// The loops below are written for the compiler to vectorise. A sum that overflows spoils only an estimate.

template <typename Unit, typename Direct>
struct Inputs {
  std::array<Unit, kUnits> units{};
  Direct direct = 0;

  HALMA_INLINE Inputs(const ValueNet::Weights<Unit, Direct>& weights, const Planes& army) {
    for (const Square square : army) {
      direct += weights.direct[square];
      for (int i = 0; i < kUnits; ++i) units[i] = static_cast<Unit>(units[i] + weights.units[square][i]);
    }
  }
};

HALMA_INLINE std::int16_t rectified_sum(std::int16_t one, std::int16_t other) {
  return std::max(static_cast<std::int16_t>(one + other), std::int16_t{0});
}

// The output for the sum of two sets of inputs. It wraps round beyond 64 moves either way.
HALMA_INLINE std::int32_t output(const Units& some, const Units& more) {
  std::uint16_t sum = 0;
  for (int i = 0; i < kAdding; ++i)
    sum += static_cast<std::uint16_t>(rectified_sum(some[i], more[i]) -
                                      rectified_sum(some[kAdding + i], more[kAdding + i]));
  return static_cast<std::int16_t>(sum);
}

HALMA_INLINE void rate_moves(const Rounded& weights, const Planes& army, std::span<const Move> moves,
                             std::int32_t* values) {
  const Inputs all(weights, army);
  for (std::size_t next = 0; next < moves.size();) {
    const Square from = moves[next].from;
    Units lifted;  // NOLINT(*-member-init)
    for (int i = 0; i < kUnits; ++i) lifted[i] = static_cast<std::int16_t>(all.units[i] - weights.units[from][i]);
    const std::int32_t direct = all.direct - weights.direct[from];
    for (; next < moves.size() && moves[next].from == from; ++next)
      values[next] = direct + weights.direct[moves[next].to] + output(lifted, weights.units[moves[next].to]);
  }
}

HALMA_INLINE void descend(Fine& weights, const Planes& army, float target, float rate) {
  constexpr float kLargestError = 2 * ValueNet::kPerMove;
  const Inputs inputs(weights, army);
  // The rectifiers' signed slopes, which are 1, 0 or -1.
  std::array<float, kUnits> slopes;  // NOLINT(*-member-init)
  for (int i = 0; i < kAdding; ++i) slopes[i] = inputs.units[i] > 0 ? 1.0F : 0.0F;
  for (int i = kAdding; i < kUnits; ++i) slopes[i] = inputs.units[i] > 0 ? -1.0F : 0.0F;
  std::array<float, kLanes> sums{};
  for (int block = 0; block < kUnits; block += kLanes)
    for (int i = 0; i < kLanes; ++i) sums[i] += slopes[block + i] * inputs.units[block + i];
  float error = target - inputs.direct;
  for (const float sum : sums) error -= sum;

  const float step = rate * std::clamp(error, -kLargestError, kLargestError);
  for (float& slope : slopes) slope *= step;
  for (const Square square : army) {
    weights.direct[square] += step;
    for (int i = 0; i < kUnits; ++i) weights.units[square][i] += slopes[i];
  }
}

HALMA_BEGIN_AVX2
void rate_moves_avx2(const Rounded& weights, const Planes& army, std::span<const Move> moves, std::int32_t* values) {
  rate_moves(weights, army, moves, values);
}
void descend_avx2(Fine& weights, const Planes& army, float target, float rate) { descend(weights, army, target, rate); }
HALMA_END_AVX2

}  // namespace

ValueNet::ValueNet(const std::array<float, kSquareSlots>& square_values, int pieces, std::uint64_t seed)
    : pieces_(pieces), avx2_(use_avx2()) {
  for (int square = 0; square < kSquareSlots; ++square) fine_->direct[square] = kPerMove * square_values[square];
  // Each adding unit nearly cancels a subtracting one, so that the noise hardly shows in the first values.
  const float spread = kPerMove / std::sqrt(static_cast<float>(pieces));
  const auto noise = [&] { return spread * (static_cast<float>(scramble(seed++) >> 40) * 0x1p-24F - 0.5F); };
  for (auto& units : fine_->units) {
    for (int i = 0; i < kAdding; ++i) {
      units[i] = noise();
      units[kAdding + i] = 0.9F * units[i] + 0.4F * noise();
    }
  }
  publish();
}

std::int32_t ValueNet::value(const Planes& army) const {
  const Inputs inputs(*rounded_, army);
  return inputs.direct + output(inputs.units, Units{});
}

void ValueNet::values_after(const Planes& army, std::span<const Move> moves, std::span<std::int32_t> values) const {
  if (avx2_) {
    rate_moves_avx2(*rounded_, army, moves, values.data());
  } else {
    rate_moves(*rounded_, army, moves, values.data());
  }
}

void ValueNet::learn(const Planes& army, std::int32_t target, float rate) {
  const float rate_per_weight = rate / static_cast<float>(pieces_ * kAdding);
  if (avx2_) {
    descend_avx2(*fine_, army, static_cast<float>(target), rate_per_weight);
  } else {
    descend(*fine_, army, static_cast<float>(target), rate_per_weight);
  }
}

// A step changes a weight by at most a few hundredths of a move and always toward a bounded target, so weights stay far
// within the range of these casts.
void ValueNet::publish() {
  const auto rounded = [](float weight) { return static_cast<std::int32_t>(weight + std::copysign(0.5F, weight)); };
  for (int square = 0; square < kSquareSlots; ++square) {
    rounded_->direct[square] = rounded(fine_->direct[square]);
    for (int i = 0; i < kUnits; ++i)
      rounded_->units[square][i] = static_cast<std::int16_t>(rounded(fine_->units[square][i]));
  }
}

}  // namespace halma::transfer
