#include "book/names.hpp"

#include <array>

#include "board/presets.hpp"
#include "halma/notation.hpp"
#include "halma/symmetry.hpp"

namespace halma::book {
namespace {

// A player's first move, as seat A makes it. The name also serves the other seat, and the mirror image.
struct NamedOpening {
  std::string_view preset;
  std::string_view move;
  std::string_view name;
};

constexpr auto kNamedOpenings = std::to_array<NamedOpening>({
    {"chinese-checkers", "a4-f5", "cross caterpillar"},
    {"chinese-checkers", "a4-e5", "sidewinder"},
});

}  // namespace

std::string_view opening_name(const Position& position, Move move) {
  const Rules& rules = position.rules();
  const Planes& army = position.army(position.turn());
  if (army != rules.home(position.turn())) return {};
  const Symmetry turn = Symmetry::half_turn(rules.geometry());
  if (army == turn(rules.home(0))) move = turn(move);
  for (const auto& [preset, text, name] : kNamedOpenings) {
    const Options& named = find_preset(preset).options;
    if (!named.has_same_board(rules.options()) || !named.has_same_camp(rules.options())) continue;
    for (const Move image : {move, rules.mirror()(move)})
      if (move_text(rules.geometry(), image) == text) return name;
  }
  return {};
}

}  // namespace halma::book
