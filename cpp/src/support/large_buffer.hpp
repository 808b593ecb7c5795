#pragma once

#include <cstdint>
#include <memory>
#include <span>

#if defined(_MSC_VER) && defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace halma {

// Zeroed memory. Pages are taken only as they are touched, so any size is ready at once.
class LargeBuffer {
 public:
  // Throws std::bad_alloc.
  explicit LargeBuffer(std::uint64_t size);
  // Throws ArgumentError if the memory is not there.
  static LargeBuffer for_hash_table(int megabytes);

  template <typename T>
  std::span<T> as() const {
    return {static_cast<T*>(memory_.get()), static_cast<std::size_t>(memory_.get_deleter().size / sizeof(T))};
  }
  std::span<std::uint8_t> bytes() const { return as<std::uint8_t>(); }
  // Asks for huge pages for the first bytes. Scattered look-ups then stay in the TLB, but a first touch costs more.
  void will_fill(std::uint64_t size) const;

 private:
  struct Release {
    std::uint64_t size;
    void operator()(void* memory) const;
  };

  std::unique_ptr<void, Release> memory_;
};

inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
#elif defined(_M_X64)
  _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0);
#endif
}

}  // namespace halma
