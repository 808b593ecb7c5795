// Which rules a game in a file is played by.
#pragma once

#include <map>

#include "halma/record.hpp"

namespace halma::record {

using SharedRules = std::shared_ptr<const Rules>;

// The variant that a line such as "# variant halma-8x8" names.
std::optional<std::string_view> variant_in_line(std::string_view line);

class VariantChoice {
 public:
  explicit VariantChoice(ReadOptions options) : options_(std::move(options)) {}

  const std::string& option() const { return options_.variant_option; }
  // Throws VariantError.
  SharedRules named(std::string_view variant);
  // The rules for a game whose file names these, or none; null if nothing says. Throws FileError on a contradiction.
  SharedRules given(const SharedRules& in_file) const;
  // The game without special options that has the position's board and armies, or else the first preset that has them.
  // Throws FileError.
  SharedRules plain(std::string_view fen);

 private:
  ReadOptions options_;
  std::map<std::string, SharedRules, std::less<>> made_;  // the games of a file nearly always share their rules
};

}  // namespace halma::record
