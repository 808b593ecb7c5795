// The engine plays a game against itself. Give a variant, as in `play chinese-checkers-3p`, or get classic Halma.

#include <exception>
#include <iostream>

#include "halma/engine.hpp"
#include "halma/game.hpp"
#include "halma/notation.hpp"

int main(int argc, const char* const* argv) try {
  halma::Game game(argc > 1 ? argv[1] : "halma,win=filled");
  halma::Engine engine;
  halma::SearchRequest request;
  request.nodes = 20'000;  // or request.seconds; with nodes, every run plays the same game

  while (true) {
    if (const auto outcome = game.outcome()) {
      for (const halma::Seat seat : outcome->winners) std::cout << halma::seat_letter(seat) << ' ';
      std::cout << (outcome->winners.empty() ? "drawn (" : "won (") << halma::reason_name(outcome->reason) << ")\n";
      return 0;
    }
    const halma::Move move = engine.search(game, request).move();
    std::cout << halma::seat_letter(game.position().turn()) << ' ' << halma::move_text(game.rules().geometry(), move)
              << '\n';
    game.push(move);
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
