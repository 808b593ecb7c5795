#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include "table/ranking.hpp"

namespace halma {

// The table's bytes while it is being solved. Threads read one row each but write anywhere, so rows are locked in
// stripes, and writes are gathered by stripe. A batch also lets its cache misses overlap.
class Codes {
 public:
  static constexpr std::uint32_t kStripes = 64;

  struct Entry {
    std::uint32_t row;
    std::uint32_t column;
  };

  Codes(std::span<std::uint8_t> bytes, const Ranking& ranking)
      : bytes_(bytes), columns_(ranking.columns()), unread_(ranking.rows(), 0xff) {}

  // Only for a row that no other thread can be using.
  std::uint8_t* row(std::uint32_t row) { return &bytes_[std::uint64_t{row} * columns_]; }
  // The columns of the row that hold the code. Each row is asked once for each code, after its last write.
  void find(std::uint32_t row, std::uint8_t code, std::vector<std::uint32_t>& columns);
  // The entries' rows are all in one stripe.
  void write(std::span<const Entry> entries, std::uint8_t code);

 private:
  // At most three codes are in use at a time.
  static std::uint8_t bit_for(std::uint8_t code) { return static_cast<std::uint8_t>(1 << code % 8); }

  std::span<std::uint8_t> bytes_;
  std::uint32_t columns_;
  // By row, the codes that it may hold, which saves most scans. At first, or after resuming, that is any.
  std::vector<std::uint8_t> unread_;
  std::array<std::mutex, kStripes> locks_;
};

// One thread's writes of one code.
class WriteBuffer {
 public:
  WriteBuffer(Codes& codes, std::uint8_t code) : codes_(codes), code_(code), entries_(Codes::kStripes * kBatch) {}

  void add(Codes::Entry entry) {
    const std::uint32_t stripe = entry.row % Codes::kStripes;
    entries_[stripe * kBatch + sizes_[stripe]] = entry;
    if (++sizes_[stripe] == kBatch) flush(stripe);
  }
  void flush() {
    for (std::uint32_t stripe = 0; stripe < Codes::kStripes; ++stripe) flush(stripe);
  }

 private:
  static constexpr std::size_t kBatch = 248;  // not a power of two, or all the batches would share cache sets

  void flush(std::uint32_t stripe) {
    if (sizes_[stripe] != 0) codes_.write({&entries_[stripe * kBatch], sizes_[stripe]}, code_);
    sizes_[stripe] = 0;
  }

  Codes& codes_;
  std::uint8_t code_;
  std::vector<Codes::Entry> entries_;
  std::array<std::size_t, Codes::kStripes> sizes_{};
};

}  // namespace halma
