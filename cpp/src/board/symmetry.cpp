#include "halma/symmetry.hpp"

#include "board/zobrist.hpp"
#include "halma/error.hpp"
#include "halma/notation.hpp"

namespace halma {

Game mirrored(const Game& game) {
  const Rules& rules = game.rules();
  const Symmetry& mirror = rules.mirror();
  if (mirror.is_identity())
    throw VariantError(rules.text() + " has no mirror image: no reflection leaves each seat its own camps");
  Game image(game.shared_rules(), fen(mirror(game.position_at(0))));
  for (const Move move : game.moves()) image.push(mirror(move));
  return image;
}

std::uint64_t mirrored_key(const Position& position) {
  const Symmetry& mirror = position.rules().mirror();
  std::uint64_t key = kZobrist.turn[position.turn()];
  for (Seat seat = 0; seat < position.rules().players(); ++seat)
    for (const Square square : position.army(seat)) key ^= kZobrist.piece[seat][mirror(square)];
  return key;
}

}  // namespace halma
