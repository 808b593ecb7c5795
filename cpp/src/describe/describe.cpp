#include "halma/describe.hpp"

#include <algorithm>

#include "board/chains.hpp"
#include "board/movegen.hpp"
#include "describe/json.hpp"
#include "describe/style.hpp"
#include "halma/arrays.hpp"
#include "halma/notation.hpp"

namespace halma {
namespace {

using namespace describe;

Json names(const Geometry& geometry, const std::vector<Square>& squares) {
  return Json::list(squares, [&](Square square) { return geometry.name(square); });
}

// By rank, and then by file.
Json names(const Geometry& geometry, const Planes& area) {
  std::vector<Square> squares;
  for (const Square index : by_index(geometry, area)) squares.push_back(geometry.squares()[index]);
  return names(geometry, squares);
}

Json chain(const Position& position, Move move) {
  const Geometry& geometry = position.rules().geometry();
  return Json::object().set("move", move_text(geometry, move)).set("path", names(geometry, path(position, move)));
}

Json played(const Game& game, int ply) {
  const Position& before = game.position_at(ply);
  return chain(before, game.moves()[ply]).set("seat", before.turn()).set("number", before.move_number());
}

Json outcome(const Game& game) {
  const std::optional<Outcome> ended = game.outcome();
  if (!ended) return {};
  return Json::object()
      .set("winners", Json::list(ended->winners))
      .set("places", Json::list(ended->places))
      .set("reason", reason_name(ended->reason));
}

Json overview(const Preset& preset) {
  const Rules rules(preset.name);
  const std::string sides = std::to_string(rules.geometry().width()) + "×" + std::to_string(rules.geometry().height());
  return Json::object()
      .set("name", preset.name)
      .set("title", preset.title)
      .set("summary", preset.summary)
      .set("board", rules.geometry().is_star() ? std::string("star") : sides)
      .set("players", rules.players())
      .set("pieces", rules.options().pieces);
}

Json style() {
  return Json::object()
      .set("pitch", kPitch)
      .set("piece_radius", kPieceRadius)
      .set("paper", kPaper.text())
      .set("ink", kInk.text())
      .set("faint_ink", kFaintInk.text())
      .set("dark_square", kDarkSquare.text())
      .set("edge", kEdge.text())
      .set("arrow", kArrow.text())
      .set("seat_inks", Json::list(kSeatInks, std::mem_fn(&Colour::text)))
      .set("seat_rims", Json::list(kSeatColours, [](Colour seat) { return rim(seat).text(); }));
}

}  // namespace

std::string describe_library() {
  Json marks = Json::object();
  for (const Mark mark : kMarks) marks.set(mark_name(mark), mark_glyph(mark));
  const auto engine_name = [](int index) { return "Engine (level " + std::to_string(index + 1) + ")"; };
  return Json::object()
      .set("variants", Json::list(presets(), overview))
      .set("levels", kMaxLevel)
      .set("engine_names", Json::list_of(kMaxLevel, engine_name))
      .set("marks", marks)
      .set("colours", Json::list(kSeatColours, std::mem_fn(&Colour::text)))
      .set("style", style())
      .text();
}

std::string describe_rules(const Rules& rules) {
  const Geometry& geometry = rules.geometry();
  const auto preset = std::ranges::find(presets(), rules.text(), &Preset::name);
  const bool is_preset = preset != presets().end();
  Json options = Json::object();
  for (const auto& [name, value] : option_values(rules.options()))
    options.set(name, std::visit([](const auto& held) { return Json(held); }, value));
  Json squares = Json::object();
  for (const Square square : geometry.squares())
    squares.set(geometry.name(square), Json::list(std::array{geometry.point(square).x, geometry.point(square).y}));
  return Json::object()
      .set("variant", rules.text())
      .set("for_match", rules.for_match().text())
      .set("title", is_preset ? preset->title : Json())
      .set("summary", is_preset ? preset->summary : Json())
      .set("players", rules.players())
      .set("partners", Json::list_of(rules.players(), [&](Seat seat) { return rules.partner(seat); }))
      .set("width", geometry.width())
      .set("height", geometry.height())
      .set("star", geometry.is_star())
      .set("options", options)
      .set("squares", squares)
      .set("homes", Json::list_of(rules.players(), [&](Seat seat) { return names(geometry, rules.home(seat)); }))
      .set("goals", Json::list_of(rules.players(), [&](Seat seat) { return names(geometry, rules.goal(seat)); }))
      .text();
}

std::string describe_game(const Game& game) {
  const Rules& rules = game.rules();
  const Position& position = game.position();
  const MoveList legal = sorted_by_labels(rules.geometry(), game.legal_moves());
  const auto plies = static_cast<int>(game.moves().size());
  return Json::object()
      .set("variant", rules.text())
      .set("fen", fen(position))
      .set("turn", position.turn())
      .set("move_number", position.move_number())
      .set("pieces",
           Json::list_of(rules.players(), [&](Seat seat) { return names(rules.geometry(), position.army(seat)); }))
      .set("in_goal",
           Json::list_of(rules.players(), [&](Seat seat) { return (position.army(seat) & rules.goal(seat)).count(); }))
      .set("partners", Json::list_of(rules.players(), [&](Seat seat) { return rules.partner(seat); }))
      .set("last_reply", !game.is_over() && position.awaits_last_reply())
      .set("forced_jump", !game.is_over() && is_jump_forced(position))
      .set("moves_made", Json::list_of(rules.players(), [&](Seat seat) { return position.moves_made(seat); }))
      .set("finished", Json::list_of(rules.players(), [&](Seat seat) { return !position.is_playing(seat); }))
      .set("legal", Json::list(legal, [&](Move move) { return chain(position, move); }))
      .set("outcome", outcome(game))
      .set("history", Json::list_of(plies, [&](int ply) { return played(game, ply); }))
      .text();
}

std::string describe_tree(const GameTree& tree) {
  std::vector<Json> nodes;
  // Each node with its parent's place in the list.
  std::vector<std::pair<GameTree::Node, std::optional<int>>> waiting{{GameTree::kRoot, {}}};
  while (!waiting.empty()) {
    const auto [node, parent] = waiting.back();
    waiting.pop_back();
    const std::vector<GameTree::Node> children = tree.children(node);
    for (std::size_t left = children.size(); left > 0; --left)
      waiting.emplace_back(children[left - 1], static_cast<int>(nodes.size()));
    const std::optional<Move> move = tree.move(node);
    const Notes& notes = tree.notes(node);
    nodes.emplace_back(Json::object())
        .set("parent", parent)
        .set("move", move ? move_text(tree.rules().geometry(), *move) : Json())
        .set("comment", notes.comment)
        .set("mark", notes.marks.empty() ? Json() : marks_text(notes.marks))
        .set("clock", notes.clock ? std::chrono::duration<double>(*notes.clock).count() : Json());
  }
  Json comments = Json::object();
  for (const GameTree::Node node : tree.main_nodes())
    if (const auto& comment = tree.notes(node).comment) comments.set(std::to_string(tree.ply(node)), *comment);
  const Game& game = tree.main_line();
  return Json::object()
      .set("variant", game.rules().text())
      .set("fen", fen(game.position_at(0)))
      .set("moves", Json::list(game.moves(), [&](Move move) { return move_text(game.rules().geometry(), move); }))
      .set("comments", comments)
      .set("tree", Json::list(nodes))
      .text();
}

std::string describe_node(const GameTree& tree, GameTree::Node node) {
  return (node == GameTree::kRoot ? Json() : played(tree.game(node), tree.ply(node) - 1)).text();
}

}  // namespace halma
