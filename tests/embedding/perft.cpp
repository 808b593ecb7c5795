// Reads lines of "DEPTH VARIANT FEN", and prints the perft count of each: first in bulk, and then move by move.

#include "halma/perft.hpp"

#include <exception>
#include <iostream>
#include <string>

#include "halma/game.hpp"

int main() try {
  int depth = 0;
  for (std::string variant, fen; std::getline(std::cin >> depth >> variant, fen);) {
    const halma::Game game(variant, fen);
    for (const bool bulk : {true, false})
      std::cout << halma::perft(game.position(), depth, {.threads = 2, .bulk = bulk, .poll = {}}) << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
