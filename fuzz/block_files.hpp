// For inputs that are the file of a table or a proof.
#pragma once

#include <unistd.h>

#include <fstream>

#include "table/block_file.hpp"

namespace halma::fuzz {

inline constexpr std::size_t kWord = 8;
inline constexpr std::size_t kBlock = 1024;
inline constexpr std::size_t kLargestPayload = 1 << 16;

// Nothing beyond the end.
inline std::string_view part(std::string_view bytes, std::size_t start, std::size_t size) {
  return bytes.substr(std::min(start, bytes.size()), size);
}

inline std::uint64_t word(std::string_view bytes, std::size_t index) {
  std::uint64_t value = 0;
  part(bytes, kWord * index, kWord).copy(reinterpret_cast<char*>(&value), kWord);
  return value;
}

// docs/data-formats.md gives the layout.
inline void write_resealed(const std::filesystem::path& path, const FileKind& kind, std::string_view file) {
  FileHeader header{std::string(part(file, 5 * kWord, word(file, 3) % kBlock)), {}};
  std::size_t next = 5 + (header.variant.size() + kWord - 1) / kWord;
  for (std::uint64_t left = word(file, 4) % kBlock; left > 0; --left) header.fields.push_back(word(file, next++));
  std::vector<std::uint8_t> payload;
  for (std::size_t start = (next * kWord / kBlock + 1) * kBlock; start < file.size(); start += kBlock) {
    const std::string_view block = part(file, start, kBlock - kWord);
    payload.insert(payload.end(), block.begin(), block.end());
  }
  payload.resize(1 + (word(file, 2) - 1) % kLargestPayload);
  write_block_file(path, kind, header, payload, [](double /*fraction*/) {});
}

// Checks the file as it is, and again with its checksums made right.
template <typename Check>
void check_both_ways(std::string_view input, const FileKind& kind, Check check) {
  const std::filesystem::path path =
      std::filesystem::temp_directory_path() / ("halma-fuzz-" + std::to_string(getpid()));
  std::ofstream(path, std::ios::binary) << input;
  check(path);
  write_resealed(path, kind, input);
  check(path);
  std::filesystem::remove(path);
}

}  // namespace halma::fuzz
