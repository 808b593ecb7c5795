#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace halma {

// Starts an array on a cache line. A wide load or store that straddles two takes twice as long.
template <typename Value>
struct CacheAligned {
  using value_type = Value;  // NOLINT(readability-identifier-naming): the standard's name
  static constexpr std::align_val_t kAlignment{64};

  CacheAligned() = default;
  template <typename Other>
  explicit CacheAligned(CacheAligned<Other> /*other*/) {}

  Value* allocate(std::size_t count) { return static_cast<Value*>(operator new(count * sizeof(Value), kAlignment)); }
  void deallocate(Value* values, std::size_t /*count*/) { operator delete(values, kAlignment); }
  bool operator==(const CacheAligned&) const = default;
};

using Floats = std::vector<float, CacheAligned<float>>;

}  // namespace halma
