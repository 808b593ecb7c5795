#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "halma/engine.hpp"
#include "halma/prove.hpp"

namespace halma::ugi {

// Every option but the variant.
struct Settings : EngineOptions {
  std::vector<std::string> option_lines() const;
  // The name and the value are plain text. A path is taken from the line as it was typed. Throws ArgumentError or
  // FileError.
  void set(std::string_view name, std::string_view value, std::string_view line);
  bool has_same_engine(const Settings& other) const;

  double overhead() const { return overhead_ms / 1000.0; }
  double usable_movetime(double seconds) const;

  std::shared_ptr<const Proof> proof_file{};
  int lines = 1;
  int overhead_ms = 10;
  bool is_overhead_chosen = false;
  // Off at first, like Stockfish's UCI_ShowWDL, since some readers take words by their place.
  bool shows_expectation = false;
};

}  // namespace halma::ugi
