#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "envs/bit_writers.hpp"

namespace halma {

// Consecutive rows of an array. With a way to `stream`, each is drafted here, and its whole cache lines then go past
// the caches. That neither reads the target first, nor evicts anything.
template <typename Byte>
class RowStream {
 public:
  RowStream(Byte* first, std::size_t length, StreamLines stream)
      : target_(first), length_(length), stream_(length >= kLine && length <= kLongestDraft ? stream : nullptr) {}
  RowStream(const RowStream&) = delete;
  RowStream& operator=(const RowStream&) = delete;

  ~RowStream() {
    if (stream_ == nullptr) return;
    std::memcpy(target_, draft_.data(), waiting_);
    finish_streaming();
  }

  // Where to write the next row, before a call of `advance`.
  Byte* row() { return stream_ != nullptr ? &draft_[waiting_] : target_; }

  void advance() {
    if (stream_ == nullptr) {
      target_ += length_;
      return;
    }
    const std::size_t drafted = waiting_ + length_;
    std::size_t done = (0 - reinterpret_cast<std::uintptr_t>(target_)) % kLine;  // only the first row has such a head
    if (done != 0) std::memcpy(target_, draft_.data(), done);
    const std::size_t lines = (drafted - done) / kLine;
    stream_(target_ + done, &draft_[done], lines);
    done += lines * kLine;
    std::memmove(draft_.data(), &draft_[done], kLine);
    target_ += done;
    waiting_ = drafted - done;
  }

 private:
  static constexpr std::size_t kLine = 64;
  static constexpr std::size_t kLongestDraft = 8192;

  alignas(kLine) std::array<Byte, kLongestDraft + 2 * kLine> draft_;
  Byte* target_;
  std::size_t waiting_ = 0;  // drafted bytes that do not fill a line yet
  std::size_t length_;
  StreamLines stream_;
};

}  // namespace halma
