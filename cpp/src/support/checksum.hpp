#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace halma {

inline constexpr std::size_t kChecksumBytes = 8;

// What weights and books end with: the FNV-1a hash of the rest, its lowest byte first.
inline std::string fnv_checksum(std::string_view bytes) {
  std::uint64_t sum = 0xCBF29CE484222325;
  for (const char byte : bytes) sum = (sum ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
  std::string result;
  for (std::size_t i = 0; i < kChecksumBytes; ++i) result += static_cast<char>(sum >> (8 * i));
  return result;
}

}  // namespace halma
