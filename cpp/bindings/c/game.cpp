#include <algorithm>
#include <variant>

#include "board/chains.hpp"
#include "board/movegen.hpp"
#include "boundary.hpp"
#include "halma/describe.hpp"
#include "halma/notation.hpp"
#include "halma/perft.hpp"
#include "support/range.hpp"
#include "support/text.hpp"

using namespace halma;
using namespace halma::c;

static_assert(HALMA_MAX_SEATS == kMaxSeats && HALMA_MAX_MOVES == kMaxMoves && HALMA_MAX_SQUARES == kSquareSlots);

namespace {

std::string value_text(const OptionValue& value) {
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
  if (const auto* number = std::get_if<int>(&value)) return std::to_string(*number);
  return std::get<std::string>(value);
}

halma_square square_in(const Position& position, Square square) {
  const Rules& rules = position.rules();
  halma_square described{};
  fill(described.name, rules.geometry().name(square));
  described.x = rules.geometry().point(square).x;
  described.y = rules.geometry().point(square).y;
  for (Seat seat = 0; seat < rules.players(); ++seat) {
    if (rules.home(seat).has(square)) described.home |= 1 << seat;
    if (rules.goal(seat).has(square)) described.goal |= 1 << seat;
  }
  described.piece = position.piece_at(square).value_or(HALMA_NONE);
  return described;
}

}  // namespace

halma_status halma_presets(halma_preset* presets, size_t capacity, size_t* needed) {
  return guarded([&] {
    give_list(presets, capacity, needed, halma::presets(), [](const Preset& preset) {
      // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): they are whole literals
      return halma_preset{preset.name.data(), preset.title.data(), preset.summary.data()};
    });
  });
}

halma_status halma_game_new(const char* variant, const char* fen, halma_game** game) {
  return guarded([&] {
    given(game, "game") = nullptr;
    const auto start = fen == nullptr ? std::nullopt : std::optional<std::string_view>(fen);
    *game = new halma_game(Game(given_text(variant, "variant"), start));
  });
}

halma_status halma_game_from_pieces(const char* variant, const int32_t* pieces, size_t count, int32_t turn,
                                    int32_t move_number, halma_game** game) {
  return guarded([&] {
    given(game, "game") = nullptr;
    const auto rules = std::make_shared<const Rules>(given_text(variant, "variant"));
    const std::vector<Square>& squares = rules->geometry().squares();
    if (count != squares.size()) throw ArgumentError("count has to be " + std::to_string(squares.size()));
    require_range("turn", turn, 0, rules->players() - 1);
    require_range("move_number", move_number, 1, kMaxMoveNumber + 1);
    std::vector<std::vector<std::string>> armies(rules->players());
    const int32_t* seat = &given(pieces, "pieces");
    for (const Square square : squares) {
      require_range("a piece's seat", *seat, HALMA_NONE, rules->players() - 1);
      if (*seat != HALMA_NONE) armies[*seat].push_back(rules->geometry().name(square));
      ++seat;
    }
    *game = new halma_game(Game(rules, fen(parse_pieces(*rules, armies, turn, move_number))));
  });
}

halma_status halma_game_copy(const halma_game* game, halma_game** copy) {
  return guarded([&] {
    given(copy, "copy") = nullptr;
    *copy = new halma_game(given(game, "game"));
  });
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

halma_status halma_game_squares(const halma_game* game, halma_square* squares, size_t capacity, size_t* needed) {
  return guarded([&] {
    give_list(squares, capacity, needed, given(game, "game").rules().geometry().squares(),
              [&](Square square) { return square_in(game->position(), square); });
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

halma_status halma_game_legal_moves(const halma_game* game, halma_move* moves, size_t capacity, size_t* needed) {
  return guarded([&] {
    const Geometry& geometry = given(game, "game").rules().geometry();
    give_list(moves, capacity, needed, sorted_by_labels(geometry, game->legal_moves()),
              [&](Move move) { return encode(*game, move); });
  });
}

halma_status halma_game_moves(const halma_game* game, halma_move* moves, size_t capacity, size_t* needed) {
  return guarded([&] {
    give_list(moves, capacity, needed, given(game, "game").moves(), [&](Move move) { return encode(*game, move); });
  });
}

halma_status halma_game_move_text(const halma_game* game, halma_move move, char* text, size_t size, size_t* needed) {
  return guarded([&] {
    const Move decoded = decode(given(game, "game"), move);
    give_text(text, size, needed, move_text(game->rules().geometry(), decoded));
  });
}

halma_status halma_game_parse_move(const halma_game* game, const char* text, halma_move* move) {
  return guarded([&] {
    const Move parsed = given(game, "game").parse_move(given_text(text, "text"));
    given(move, "move") = encode(*game, parsed);
  });
}

halma_status halma_game_path(const halma_game* game, halma_move move, int32_t* squares, size_t capacity,
                             size_t* needed) {
  return guarded([&] {
    const Move decoded = decode(given(game, "game"), move);
    game->require_legal(decoded);
    give_list(squares, capacity, needed, path(game->position(), decoded),
              [&](Square square) { return game->rules().geometry().index(square); });
  });
}

halma_status halma_game_push(halma_game* game, halma_move move) {
  return guarded([&] { given(game, "game").push(decode(*game, move)); });
}

halma_status halma_game_push_text(halma_game* game, const char* text) {
  return guarded([&] { given(game, "game").push(given_text(text, "text")); });
}

halma_status halma_game_pop(halma_game* game, halma_move* move) {
  return guarded([&] {
    const Move last = given(game, "game").pop();
    if (move != nullptr) *move = encode(*game, last);
  });
}

halma_status halma_game_perft(const halma_game* game, int32_t depth, const halma_perft_options* options,
                              uint64_t* count) {
  return guarded([&] {
    // The callback may change the game, or free it.
    const std::shared_ptr<const Rules> rules = given(game, "game").shared_rules();
    const Position position = game->position();
    const halma_perft_options wanted = or_defaults(options);
    const Poll poll = [&] {
      if (wants_stop(wanted.should_stop, wanted.context)) throw Stopped();
    };
    std::uint64_t& out = given(count, "count");
    out = perft(position, depth, {wanted.threads == 0 ? 1 : wanted.threads, true, poll, wanted.hash_mb});
  });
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
