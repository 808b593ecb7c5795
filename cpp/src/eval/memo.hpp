#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "halma/planes.hpp"
#include "support/random.hpp"

namespace halma::eval {

// The planes are scrambled independently, so that the processor can work on all four at once.
constexpr std::uint64_t hash_of(const Planes& squares, std::uint64_t seed = 0) {
  std::uint64_t hash = scramble(seed);
  for (int plane = 0; plane < kPlanes; ++plane) hash += scramble(squares.bits[plane] ^ scramble(plane));
  return hash;
}

// The latest results of a slow term of the evaluation, by two sets of squares. Most moves change neither.
class Memo {
 public:
  template <typename Work>
  int operator()(const Planes& one, const Planes& other, Work work) {
    constexpr std::size_t kSize = 1024;
    entries_.resize(kSize);  // only now, since most searches never need it
    const std::uint64_t key = hash_of(one, hash_of(other));
    auto& [known_key, value] = entries_[key % kSize];
    if (std::exchange(known_key, key) != key) value = work();
    return value;
  }

 private:
  std::vector<std::pair<std::uint64_t, int>> entries_;
};

}  // namespace halma::eval
