// The input is a table's file.
#include "block_files.hpp"
#include "oracles.hpp"
#include "table/format.hpp"

namespace halma::fuzz {
namespace {

void check_table(const std::filesystem::path& path) {
  const auto opened = unless_refused<FileError>([&] { return std::make_shared<const Table>(path); });
  if (!opened) return;
  const Table& table = **opened;
  const Counts counts = table.counts();
  // An entry stands for a position, and at most for its mirror image as well.
  require(std::max({counts.wins, counts.losses, counts.draws, counts.already_won}) <= 2 * kLargestPayload,
          "no count exceeds the number of positions");
  const Game game(table.rules().text());
  unless_refused<FileError>([&] {
    require(table.probe(game.position()).plies <= table.longest(), "no verdict is longer than the longest");
    require(std::ssize(table.judge_moves(game.position())) == game.position().count_legal_moves(),
            "every move has a verdict");
    check_search(game, {.table = *opened});
    table.verify(4, 0);
    return true;
  });
}

}  // namespace

void test(std::string_view input) { check_both_ways(input, kTableFile, check_table); }

}  // namespace halma::fuzz
