// The processor time of the C++ work behind each call. test_calls.py runs this.
#include <algorithm>
#include <ctime>
#include <iostream>
#include <sstream>

#include "halma/arrays.hpp"
#include "halma/describe.hpp"
#include "halma/engine.hpp"
#include "halma/notation.hpp"
#include "halma/perft.hpp"
#include "halma/picking.hpp"
#include "halma/playout.hpp"
#include "halma/record.hpp"
#include "halma/rules_cache.hpp"
#include "halma/symmetry.hpp"

namespace {

// The best of five batches of about 2 ms.
template <typename Call>
void time_call(const char* name, Call call) {
  const auto seconds = [&](int count) {
    const std::clock_t start = std::clock();
    for (int turn = 0; turn < count; ++turn) {
      const auto result = call();
      asm volatile("" : : "r"(&result) : "memory");
    }
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  };
  int count = 1;
  seconds(count);
  while (seconds(count) < 0.001) count *= 4;
  const double best = std::min({seconds(count), seconds(count), seconds(count), seconds(count), seconds(count)});
  std::cout << name << '\t' << 1e9 * best / count << '\n';
}

}  // namespace

int main(int /*count*/, char** arguments) {
  using namespace halma;
  const std::string variant = arguments[1];
  Game game(variant);
  std::istringstream played(arguments[2]);
  for (std::string text; played >> text;) game.push(text);
  const Geometry& geometry = game.rules().geometry();
  const Position position = game.position();
  const MoveList moves = game.legal_moves();
  const Move move = std::ranges::max(moves, {}, [&](Move one) { return path(position, one).size(); });
  const std::string text = move_text(geometry, move);
  const std::string square = geometry.name(move.from);
  const std::string written = fen(position);
  const std::string record = record_text({GameTree(game)});
  std::vector<std::int8_t> cells(geometry.squares().size());
  Engine engine({.hash_mb = 1});
  SearchRequest shallow;
  shallow.depth = 1;

  time_call("Game(text)", [&] { return Game(cached_rules(variant)); });
  time_call("Game(text, fen)", [&] { return Game(cached_rules(variant), written); });
  time_call("Rules(text)", [&] { return cached_rules(variant); });
  time_call("copy", [&] { return game; });
  time_call("turn", [&] { return game.position().turn(); });
  time_call("move_number", [&] { return game.position().move_number(); });
  time_call("moves", [&] { return game.moves(); });
  time_call("legal_moves", [&] { return game.legal_moves(); });
  time_call("forward_moves", [&] { return forward_moves(position); });
  time_call("moves_from", [&] { return moves_from(game, move.from); });
  time_call("parse_move", [&] { return game.parse_move(text); });
  time_call("is_legal", [&] { return game.is_legal(move); });
  time_call("push, pop", [&] { return game.push(move), game.pop(); });
  time_call("push(text), pop", [&] { return game.push(text), game.pop(); });
  time_call("path", [&] { return path(position, move); });
  time_call("piece_at", [&] { return position.piece_at(parse_square(geometry, square)); });
  time_call("pieces", [&] { return by_index(geometry, position.army(0)); });
  time_call("bitboard", [&] { return bitboard(position, 0); });
  time_call("distance_to_go", [&] { return position.distance_to_go(0); });
  time_call("fen", [&] { return fen(position); });
  time_call("key", [&] { return game.position().key(); });
  time_call("key(canonical)", [&] { return canonical_key(position); });
  time_call("mirrored", [&] { return mirrored(game); });
  time_call("to_array", [&] { return write_array(position, cells.data()), cells.data(); });
  time_call("outcome", [&] { return game.outcome(); });
  time_call("perft(2)", [&] { return perft(position, 2); });
  time_call("playouts(10)", [&] { return playouts(game, 10, 1); });
  time_call("str(game)", [&] { return diagram(position); });
  time_call("str(move)", [&] { return move_text(geometry, move); });
  time_call("describe(game)", [&] { return describe_game(game); });
  time_call("evaluate", [&] { return engine.evaluate(game); });
  time_call("evaluate_moves", [&] { return engine.evaluate_moves(game, moves); });
  time_call("search(depth=1)", [&] { return engine.search(game, shallow); });
  time_call("write a record", [&] { return record_text({GameTree(game)}); });
  time_call("read a record", [&] { return RecordReader(record, {}).next(); });
}
