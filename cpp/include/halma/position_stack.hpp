#pragma once

#include <memory>
#include <vector>

#include "halma/position.hpp"

namespace halma {

// The positions of a game. All but the latest few lie in blocks that never change, so copies share them.
class PositionStack {
 public:
  const Position& operator[](std::size_t index) const {
    const std::size_t block = index / kBlockSize;
    return (block < shared_.size() ? *shared_[block] : latest_)[index % kBlockSize];
  }
  const Position& top() const { return latest_.empty() ? (*this)[size_ - 1] : latest_.back(); }

  void push(const Position& position) {
    if (latest_.size() == kBlockSize) {
      shared_.push_back(std::make_shared<const Block>(std::move(latest_)));
      latest_.clear();
    }
    if (latest_.empty() && size_ > 0) {
      latest_.reserve(kBlockSize);
      if (const auto kept = static_cast<std::ptrdiff_t>(size_ % kBlockSize)) {  // pop has gone back into a shared block
        latest_.assign(shared_.back()->begin(), shared_.back()->begin() + kept);
        shared_.pop_back();
      }
    }
    latest_.push_back(position);
    ++size_;
  }

  void pop() {
    --size_;
    if (!latest_.empty())
      latest_.pop_back();
    else if (size_ % kBlockSize == 0)
      shared_.pop_back();
  }

 private:
  static constexpr std::size_t kBlockSize = 16;
  using Block = std::vector<Position>;

  std::vector<std::shared_ptr<const Block>> shared_;
  Block latest_;
  std::size_t size_ = 0;
};

}  // namespace halma
