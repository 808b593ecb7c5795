#include <algorithm>
#include <variant>

#include "board/chains.hpp"
#include "boundary.hpp"
#include "halma/arrays.hpp"
#include "halma/describe.hpp"
#include "halma/notation.hpp"
#include "halma/rules_cache.hpp"
#include "halma/symmetry.hpp"
#include "support/range.hpp"
#include "support/text.hpp"

using namespace halma;
using namespace halma::c;

static_assert(HALMA_MAX_SEATS == kMaxSeats && HALMA_MAX_MOVES == kMaxMoves && HALMA_MAX_SQUARES == kSquareSlots);

halma_status halma_presets(halma_preset* presets, size_t capacity, size_t* needed) {
  return guarded([&] {
    give_list(presets, capacity, needed, halma::presets(), [](const Preset& preset) {
      // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): they are whole literals
      return halma_preset{preset.name.data(), preset.title.data(), preset.summary.data()};
    });
  });
}

halma_status halma_game_new(const char* variant, const char* fen, halma_game** game) {
  return give_new(game, "game", [&] {
    const auto start = fen == nullptr ? std::nullopt : std::optional<std::string_view>(fen);
    return new halma_game(Game(cached_rules(given_text(variant, "variant")), start));
  });
}

halma_status halma_game_from_pieces(const char* variant, const int32_t* pieces, size_t count, int32_t turn,
                                    int32_t move_number, halma_game** game) {
  return give_new(game, "game", [&] {
    const auto rules = cached_rules(given_text(variant, "variant"));
    const std::vector<Square>& squares = rules->geometry().squares();
    if (count != squares.size()) throw ArgumentError("count has to be " + std::to_string(squares.size()));
    require_range("turn", turn, 0, rules->players() - 1);
    require_range("move_number", move_number, 1, kMaxMoveNumber + 1);
    std::vector<std::int8_t> cells(rules->geometry().width() * rules->geometry().height(), kEmptyCell);
    given(pieces, "pieces");
    for (std::size_t index = 0; index < count; ++index) {
      const int32_t seat = pieces[index];
      if (seat == HALMA_NONE) continue;
      require_range("a piece's seat", seat, HALMA_NONE, rules->players() - 1);
      cells[cell_of(rules->geometry(), squares[index])] = static_cast<std::int8_t>(seat);
    }
    return new halma_game(Game(rules, fen(parse_array(*rules, cells, turn, move_number))));
  });
}

halma_status halma_game_copy(const halma_game* game, halma_game** copy) {
  return give_new(copy, "copy", [&] { return new halma_game(given(game, "game")); });
}

void halma_game_free(halma_game* game) { delete game; }  // NOLINT(misc-const-correctness)

halma_status halma_game_variant(const halma_game* game, char* text, size_t size, size_t* needed) {
  return guarded([&] { give_text(text, size, needed, given(game, "game").rules().text()); });
}

halma_status halma_game_match_variant(const halma_game* game, char* text, size_t size, size_t* needed) {
  return guarded([&] { give_text(text, size, needed, given(game, "game").rules().for_match().text()); });
}

halma_status halma_game_options(const halma_game* game, char* text, size_t size, size_t* needed) {
  return guarded([&] {
    std::vector<std::string> options;
    for (const auto& [name, value] : option_values(given(game, "game").rules().options()))
      options.push_back(std::string(name) + '=' + value_text(value));
    give_text(text, size, needed, text::join(options, ","));
  });
}

halma_status halma_game_state(const halma_game* game, halma_state* state) {
  return guarded([&] {
    const Position& position = given(game, "game").position();
    const Rules& rules = game->rules();
    halma_state& out = given(state, "state") = {};
    out.key = position.key();
    out.players = rules.players();
    out.size = rules.geometry().size();
    out.is_star = rules.geometry().is_star() ? 1 : 0;
    out.turn = position.turn();
    out.move_number = position.move_number();
    out.plies = static_cast<std::int32_t>(game->moves().size());
    out.is_over = game->is_over() ? 1 : 0;
    out.awaits_last_reply = !game->is_over() && position.awaits_last_reply() ? 1 : 0;
    out.is_jump_forced = !game->is_over() && is_jump_forced(position) ? 1 : 0;
    for (Seat seat = 0; seat < rules.players(); ++seat) {
      out.moves_made[seat] = position.moves_made(seat);
      out.partners[seat] = rules.partner(seat);
      out.has_finished[seat] = position.is_playing(seat) ? 0 : 1;
      out.distances_to_go[seat] = position.distance_to_go(seat);
    }
  });
}

halma_status halma_game_outcome(const halma_game* game, halma_outcome* outcome) {
  return guarded([&] {
    const std::optional<Outcome> ended = given(game, "game").outcome();
    halma_outcome& out = given(outcome, "outcome") = {};
    if (!ended) return;
    out.winners = seat_bits(ended->winners);
    std::ranges::copy(ended->places, out.places);
    fill(out.reason, reason_name(ended->reason));
  });
}

halma_status halma_game_fen(const halma_game* game, char* text, size_t size, size_t* needed) {
  return guarded([&] { give_text(text, size, needed, fen(given(game, "game").position())); });
}

halma_status halma_game_first_fen(const halma_game* game, char* text, size_t size, size_t* needed) {
  return guarded([&] { give_text(text, size, needed, fen(given(game, "game").position_at(0))); });
}

halma_status halma_game_diagram(const halma_game* game, char* text, size_t size, size_t* needed) {
  return guarded([&] { give_text(text, size, needed, diagram(given(game, "game").position())); });
}

halma_status halma_game_canonical_key(const halma_game* game, uint64_t* key) {
  return guarded([&] { given(key, "key") = canonical_key(given(game, "game").position()); });
}

halma_status halma_game_mirrored(const halma_game* game, halma_game** image) {
  return give_new(image, "image", [&] { return new halma_game(mirrored(given(game, "game"))); });
}

halma_status halma_describe(char* text, size_t size, size_t* needed) {
  return guarded([&] { give_text(text, size, needed, describe_library()); });
}

halma_status halma_game_describe_rules(const halma_game* game, char* text, size_t size, size_t* needed) {
  return guarded([&] { give_text(text, size, needed, describe_rules(given(game, "game").rules())); });
}

halma_status halma_game_describe(const halma_game* game, char* text, size_t size, size_t* needed) {
  return guarded([&] { give_text(text, size, needed, describe_game(given(game, "game"))); });
}

halma_status halma_game_describe_picture(const halma_game* game, int32_t is_flipped, int32_t has_coordinates,
                                         char* text, size_t size, size_t* needed) {
  return guarded([&] {
    give_text(text, size, needed, describe_picture(given(game, "game").rules(), is_flipped != 0, has_coordinates != 0));
  });
}
