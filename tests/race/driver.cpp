// Runs the race searches one at a time, which no public call does. It reads one request a line:
//
//   finish MAX_MOVES PATIENCE VARIANT FEN       the exact finish of the seat to move, while all others stand still
//   beam WIDTH MAX_MOVES PATIENCE VARIANT FEN   a beam in the same race
//   proof MAX_MOVES VARIANT FEN                 a transfer's proof, with no help from the other searches
//   spare PLIES VARIANT FEN                     the bound on a win by the seat that has just moved
//
// A search is stopped once it has asked PATIENCE times whether to stop. The answer is "FINISHED PROVED BOUND MOVES...".

#include <exception>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

#include "halma/game.hpp"
#include "halma/notation.hpp"
#include "race/beam.hpp"
#include "race/bounds.hpp"
#include "race/finish.hpp"
#include "transfer/distance_heuristic.hpp"
#include "transfer/proof.hpp"

namespace {

namespace race = halma::race;
namespace transfer = halma::transfer;

int read_number() {
  int number = 0;
  if (!(std::cin >> number)) throw std::runtime_error("a number is missing");
  return number;
}

halma::Game read_game() {
  std::string variant;
  std::string fen;
  std::getline(std::cin >> variant, fen);
  return halma::Game(variant, fen);
}

void answer(const halma::Game& game, const race::Result& result, int lower_bound) {
  std::cout << result.finished << ' ' << result.proved << ' ' << lower_bound;
  for (const halma::Move move : result.moves) std::cout << ' ' << move_text(game.rules().geometry(), move);
  std::cout << '\n' << std::flush;
}

void search(bool by_beam) {
  const int width = by_beam ? read_number() : 0;
  const int max_moves = read_number();
  int patience = read_number();
  const halma::Game game = read_game();
  const halma::Position& position = game.position();
  const halma::Seat seat = position.turn();
  const halma::Planes& army = position.army(seat);
  const race::Race race(game.rules(), seat, position.occupied() - army, position.enemies(seat));
  const race::Stop stop = [&] { return patience-- <= 0; };
  transfer::DistanceHeuristic distances(race);
  const race::Result result = by_beam ? race::Beam().search(race, army, distances, {width, max_moves, stop})
                                      : race::fastest_finish(race, army, max_moves, stop);
  answer(game, result, race.lower_bound(army));
}

void prove() {
  constexpr std::size_t kMaxBytes = std::size_t{1} << 28;
  const std::vector<halma::Move> to_beat(read_number() + 1);
  const halma::Game game = read_game();
  const race::Race race = race::solitaire_race(game.position());
  transfer::BestLine best;
  best.offer(to_beat);
  const auto proof = transfer::Proof::make(race, game.position().army(0), best, kMaxBytes);
  while (proof->advance(1000, [] { return false; })) continue;
  const halma::Transfer found = best.transfer().value_or(halma::Transfer{});
  const bool finished = found.moves != to_beat;
  answer(game, {finished ? found.moves : std::vector<halma::Move>{}, finished, best.is_proved()}, found.lower_bound);
}

void spare() {
  const int plies = read_number();
  const halma::Game game = read_game();
  answer(game, {}, race::moves_to_spare(game.position(), 1 - game.position().turn(), plies));
}

}  // namespace

int main() try {
  for (std::string request; std::cin >> request;) {
    if (request == "proof") {
      prove();
    } else if (request == "spare") {
      spare();
    } else if (request == "beam" || request == "finish") {
      search(request == "beam");
    } else {
      throw std::runtime_error("unknown request " + request);
    }
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
