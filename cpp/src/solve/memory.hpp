#pragma once

#include <cstdint>
#include <span>

namespace halma {

// The bytes that this process can take without swapping or being killed, as far as the system tells.
double available_memory();

// Zeroed memory, in huge pages where they are to be had: scattered writes to gigabytes would otherwise miss the TLB.
class LargeBuffer {
 public:
  // Throws std::bad_alloc.
  explicit LargeBuffer(std::uint64_t size);
  ~LargeBuffer();
  LargeBuffer(const LargeBuffer&) = delete;
  LargeBuffer& operator=(const LargeBuffer&) = delete;

  std::span<std::uint8_t> bytes() const { return bytes_; }

 private:
  std::span<std::uint8_t> bytes_;
};

}  // namespace halma
