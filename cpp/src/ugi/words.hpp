#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "halma/error.hpp"
#include "support/text.hpp"

namespace halma::ugi {

using Words = std::span<const std::string_view>;

// The words of one line with the spaces between them.
inline std::string_view stretch(Words words) {
  if (words.empty()) return {};
  return {std::to_address(words.front().begin()), words.back().data() + words.back().size()};
}

inline std::int64_t number(std::string_view name, std::string_view word, std::int64_t low, std::int64_t high) {
  const bool negative = word.starts_with('-');
  if (const auto size = text::whole_number(word.substr(negative ? 1 : 0)); size && *size >= 0) {
    const std::int64_t value = negative ? -*size : *size;
    if (value >= low && value <= high) return value;
  }
  throw ArgumentError(std::string(name) + " takes a whole number from " + std::to_string(low) + " to " +
                      std::to_string(high) + (word.empty() ? "" : ", not " + text::quote(word)));
}

}  // namespace halma::ugi
