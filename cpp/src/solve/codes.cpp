#include "solve/codes.hpp"

#include <cstring>

namespace halma {

void Codes::find(std::uint32_t row, std::uint8_t code, std::vector<std::uint32_t>& columns) {
  columns.clear();
  const std::scoped_lock lock(locks_[row % kStripes]);
  if ((unread_[row] & bit_for(code)) == 0) return;
  unread_[row] ^= bit_for(code);
  const std::uint8_t* const start = this->row(row);
  for (std::uint32_t next = 0;;) {
    const auto* found = static_cast<const std::uint8_t*>(std::memchr(start + next, code, columns_ - next));
    if (found == nullptr) return;
    columns.push_back(static_cast<std::uint32_t>(found - start));
    next = columns.back() + 1;
  }
}

void Codes::write(std::span<const Entry> entries, std::uint8_t code) {
  const std::scoped_lock lock(locks_[entries.front().row % kStripes]);
  for (const Entry entry : entries) row(entry.row)[entry.column] = code;
  for (const Entry entry : entries) unread_[entry.row] |= bit_for(code);
}

}  // namespace halma
