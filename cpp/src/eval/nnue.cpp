#include "eval/nnue.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "eval/value.hpp"

namespace halma::eval {
namespace {

// A sum of weighed units. Only the total has to fit, so the steps on the way may wrap round.
class Sum {
 public:
  Sum() = default;
  explicit Sum(std::uint32_t value) : value_(value) {}

  void operator+=(Sum other) { value_ += other.value_; }
  Sum operator-(Sum other) const { return Sum(value_ - other.value_); }
  std::int32_t total() const { return static_cast<std::int32_t>(value_); }

 private:
  std::uint32_t value_ = 0;
};

// A block of units. The loops have a fixed length, and compilers vectorise them for any instruction set.
class Lanes {
 public:
  Lanes() = default;
  HALMA_INLINE explicit Lanes(const Quantised::Block& block) : units_(block.units) {}
  HALMA_INLINE void store(Quantised::Block& block) const { block.units = units_; }

  HALMA_INLINE Lanes operator+(const Lanes& other) const { return plus<1>(other); }
  HALMA_INLINE Lanes operator-(const Lanes& other) const { return plus<-1>(other); }

  // Each unit clamped, squared and weighted.
  HALMA_INLINE Sum weighed(const Quantised::Block& weights) const {
    Lanes raised;
    for (int i = 0; i < Quantised::kBlockSize; ++i) raised.units_[i] = std::max(units_[i], std::int16_t{0});
    return raised.capped_and_weighed(weights);
  }
  // The same after a subtraction without sign, which stops at zero.
  HALMA_INLINE Sum weighed(const Quantised::Block& less, const Quantised::Block& weights) const {
    Lanes left;
    for (int i = 0; i < Quantised::kBlockSize; ++i) {
      const auto taken = static_cast<std::uint16_t>(less.units[i]);
      left.units_[i] = static_cast<std::int16_t>(std::max(static_cast<std::uint16_t>(units_[i]), taken) - taken);
    }
    return left.capped_and_weighed(weights);
  }

 private:
  // In a loop of its own, or compilers miss the signed multiply-add.
  HALMA_INLINE Sum capped_and_weighed(const Quantised::Block& weights) const {
    std::uint32_t sum = 0;
    for (int i = 0; i < Quantised::kBlockSize; ++i) {
      const std::int16_t unit = std::min(units_[i], std::int16_t{Quantised::kUnit});
      sum += static_cast<std::uint32_t>(static_cast<std::int16_t>(unit * unit) * weights.units[i]);
    }
    return Sum(sum);
  }

  template <int kSign>
  HALMA_INLINE Lanes plus(const Lanes& other) const {
    Lanes sum;
    for (int i = 0; i < Quantised::kBlockSize; ++i)
      sum.units_[i] = static_cast<std::int16_t>(units_[i] + kSign * other.units_[i]);
    return sum;
  }

  std::array<std::int16_t, Quantised::kBlockSize> units_{};
};

#include "eval/nnue_body.hpp"

}  // namespace

std::unique_ptr<Model> make_nnue(const Quantised& network, int seats) {
#ifdef HALMA_X86_64
  if (network.simd >= Simd::kAvx512) return make_avx512_nnue(network, seats);
  if (network.simd == Simd::kAvx2) return make_avx2_nnue(network, seats);
#elif defined(__wasm_simd128__)
  return make_wasm_nnue(network, seats);
#endif
  return make_for_shape(network, seats);
}

}  // namespace halma::eval
