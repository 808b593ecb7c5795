// What the targets share. Any exception that a target does not expect ends the run as a finding.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string_view>

#include "halma/engine.hpp"
#include "halma/error.hpp"
#include "halma/game.hpp"
#include "halma/notation.hpp"
#include "support/checksum.hpp"

namespace halma::fuzz {

// Each target defines this.
void test(std::string_view input);

inline void require(bool holds, const char* claim) {
  if (holds) return;
  std::fprintf(stderr, "it is not true that %s\n", claim);
  std::abort();
}

// What `read` gives, or nothing if it refuses with the error that it is meant to.
template <typename Refusal, typename Read>
auto unless_refused(const Read& read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const Refusal& error) {
    const std::string_view message = error.what();
    require(!message.empty() && message.size() < 1000 && message.find('\n') == std::string_view::npos,
            "a refusal is one short line");
    return {};
  }
}

// For weights and books.
inline std::string with_right_checksum(std::string_view file) {
  const std::string_view content = file.substr(0, file.size() - std::min(file.size(), kChecksumBytes));
  return std::string(content) + fnv_checksum(content);
}

inline std::string_view take_line(std::string_view& input) {
  const std::string_view line = input.substr(0, input.find('\n'));
  input.remove_prefix(std::min(line.size() + 1, input.size()));
  return line;
}

// Plays a few moves, which the position itself picks, and takes them back.
inline void check_play(Game game) {
  const std::string before = fen(game.position());
  int plies = 0;
  for (; plies < 6 && !game.is_over(); ++plies) {
    const MoveList moves = game.legal_moves();
    require(!moves.empty() && moves.size() == game.position().count_legal_moves(), "moves are listed as counted");
    const Move move = moves[static_cast<int>(game.position().key() % moves.size())];
    require(game.parse_move(move_text(game.rules().geometry(), move)) == move, "a move's text reads back");
    game.push(move);
  }
  while (plies-- > 0) game.pop();
  require(fen(game.position()) == before, "pop undoes push");
}

inline void check_search(Game game, EngineOptions options) {
  if (game.is_over()) return;
  options.hash_mb = 1;
  SearchRequest request;
  request.nodes = 300;
  const SearchResult result = Engine(options).search(game, request);
  for (const Move move : result.lines.front().pv) {
    require(game.is_legal(move), "the engine's line is legal");
    game.push(move);
  }
}

}  // namespace halma::fuzz

// NOLINTNEXTLINE(misc-definitions-in-headers, readability-identifier-naming): a target is one source file
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  halma::fuzz::test({reinterpret_cast<const char*>(data), size});
  return 0;
}
