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
  if (position.army(position.turn()) != rules.home(position.turn())) return {};
  for (const auto& [preset, text, name] : kNamedOpenings) {
    const Options& named = find_preset(preset).options;
    if (!named.has_same_board(rules.options()) || !named.has_same_camp(rules.options())) continue;
    const Move as_a = position.turn() == 0 ? move : Symmetry::half_turn(rules.geometry())(move);
    for (const Move image : {as_a, rules.mirror()(as_a)})
      if (move_text(rules.geometry(), image) == text) return name;
  }
  return {};
}

}  // namespace halma::book
