#include "eval/nnue.hpp"

#ifdef __wasm_simd128__

#include <wasm_simd128.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "eval/value.hpp"

namespace halma::eval {
namespace {

// nnue.cpp says what each operation does.
using Units = std::int16_t __attribute__((ext_vector_type(Quantised::kBlockSize)));
using Parts = std::uint32_t __attribute__((ext_vector_type(4)));

// V8 would build a constant anew at each use, which is slower than loading it.
const volatile std::int16_t kCeiling = Quantised::kUnit;

// V8 puts off all arithmetic until its result is needed, so it does a whole loop's loads first and has to spill them.
// A store makes it catch up.
template <typename Vector>
HALMA_INLINE Vector settled(Vector vector) {
  [[maybe_unused]] const volatile Vector stored = vector;
  return vector;
}

class Sum {
 public:
  Sum() = default;
  HALMA_INLINE explicit Sum(Parts parts) : parts_(parts) {}

  HALMA_INLINE void operator+=(Sum other) { parts_ = settled(parts_ + other.parts_); }
  HALMA_INLINE Sum operator-(Sum other) const { return Sum(parts_ - other.parts_); }
  HALMA_INLINE std::int32_t total() const { return static_cast<std::int32_t>(__builtin_reduce_add(parts_)); }

 private:
  Parts parts_{};
};

class Lanes {
 public:
  Lanes() = default;
  HALMA_INLINE explicit Lanes(const Quantised::Block& block) : units_(*reinterpret_cast<const Units*>(&block)) {}
  HALMA_INLINE void store(Quantised::Block& block) const { *reinterpret_cast<Units*>(&block) = units_; }

  HALMA_INLINE Lanes operator+(const Lanes& other) const { return Lanes(units_ + other.units_); }
  HALMA_INLINE Lanes operator-(const Lanes& other) const { return Lanes(units_ - other.units_); }

  HALMA_INLINE Sum weighed(const Quantised::Block& weights) const {
    return summed(weights, [](v128_t units, int) { return wasm_i16x8_max(units, wasm_i16x8_const_splat(0)); });
  }
  HALMA_INLINE Sum weighed(const Quantised::Block& less, const Quantised::Block& weights) const {
    return summed(weights,
                  [&](v128_t units, int at) { return wasm_u16x8_sub_sat(units, wasm_v128_load(&less.units[at])); });
  }

 private:
  HALMA_INLINE explicit Lanes(Units units) : units_(units) {}

  template <typename Raise>
  HALMA_INLINE Sum summed(const Quantised::Block& weights, Raise raise) const {
    const v128_t ceiling = wasm_i16x8_splat(kCeiling);
    Parts sum{};
    int at = 0;
    for (const v128_t part : std::bit_cast<std::array<v128_t, Quantised::kBlockSize / 8>>(units_)) {
      const v128_t units = wasm_i16x8_min(raise(part, at), ceiling);
      sum +=
          std::bit_cast<Parts>(wasm_i32x4_dot_i16x8(wasm_i16x8_mul(units, units), wasm_v128_load(&weights.units[at])));
      at += 8;
    }
    return Sum(sum);
  }

  Units units_;
};

#include "eval/nnue_body.hpp"

}  // namespace

std::unique_ptr<Model> make_wasm_nnue(const Quantised& network, int seats) { return make_for_shape(network, seats); }

}  // namespace halma::eval

#endif
