#include "halma/record.hpp"

#include <algorithm>

#include "boundary.hpp"
#include "halma/describe.hpp"
#include "halma/rules_cache.hpp"
#include "results.hpp"
#include "support/range.hpp"
#include "support/text.hpp"

using namespace halma;
using namespace halma::c;

// NOLINTBEGIN(readability-identifier-naming)
struct halma_record : Record {
  std::vector<std::string> assumptions{};
  std::unique_ptr<ResultStorage> results{};  // of the latest halma_record_review
};

struct halma_reader {
  halma_reader(std::string_view whole, ReadOptions options) : text(whole), reader(text, std::move(options)) {}

  std::string text;
  RecordReader reader;
};
// NOLINTEND(readability-identifier-naming)

namespace {

const Game& main_line(const halma_record* record) { return given(record, "record").tree.main_line(); }

std::optional<GameResult> ending_of(const halma_record* record) { return given(record, "record").ending(); }

const Tags::value_type& tag_at(const halma_record* record, int index) {
  const Tags& tags = given(record, "record").tags;
  if (index < 0 || index >= std::ssize(tags)) throw ArgumentError("the record has no tag " + std::to_string(index));
  return tags[index];
}

GameResult declared(const Game& game, const halma_ending& ending, std::string detail) {
  const std::string reason(std::begin(ending.reason), std::ranges::find(ending.reason, '\0'));
  if (reason != "adjudication") return concession(game, reason, ending.seat, std::move(detail));
  require_range("winners", ending.winners, 0, (1 << game.rules().players()) - 1);
  GameResult result{{}, reason, {}, std::move(detail)};
  for (Seat seat = 0; seat < kMaxSeats; ++seat)
    if ((ending.winners >> seat & 1) != 0) result.winners.push_back(seat);
  return result;
}

Line line_of(const Game& game, const halma_line& given_line) {
  const auto& [expectation, lead, plies] = given_line.score;
  Line line{{lead, plies == 0 ? std::nullopt : std::optional(plies), expectation}, {}};
  for (const halma_move move : given_list(given_line.pv, given_line.length, "pv"))
    line.pv.push_back(decode(game, move));
  return line;
}

ReviewedMove move_of(const Game& game, const halma_reviewed_move& move) {
  require_range("mark", move.mark, HALMA_UNMARKED, HALMA_BLUNDER);
  Judgement judgement{move.loss, move.cost};
  if (move.mark != HALMA_UNMARKED) judgement.mark = static_cast<Mark>(move.mark - HALMA_INACCURACY);
  return {move.seat, move.move_number, line_of(game, move.played), line_of(game, move.best), judgement};
}

template <typename Value>
Value not_of_root(const std::optional<Value>& value, const char* what) {
  if (!value) throw ArgumentError(std::string("the root has no ") + what);
  return *value;
}

}  // namespace

halma_status halma_reader_new(const char* text, size_t size, const char* variant, halma_reader** reader) {
  return give_new(reader, "reader", [&] {
    ReadOptions options;
    if (variant != nullptr) options.variant = cached_rules(variant);
    return new halma_reader({&given(text, "text"), size}, std::move(options));
  });
}

void halma_reader_free(halma_reader* reader) { delete reader; }  // NOLINT(misc-const-correctness)

halma_status halma_reader_next(halma_reader* reader, halma_record** record) {
  return give_new(record, "record", [&]() -> halma_record* {
    std::optional<LoadedRecord> loaded = given(reader, "reader").reader.next();
    if (!loaded) return nullptr;
    std::vector<std::string>& assumptions = loaded->assumptions;
    if (loaded->variant_assumed)
      assumptions.insert(assumptions.begin(), "the variant is " + loaded->record.tree.rules().text());
    loaded->record.tree.shrink();  // a caller may keep thousands
    return new halma_record{std::move(loaded->record), std::move(assumptions)};
  });
}

halma_status halma_record_new(const halma_game* game, halma_record** record) {
  return give_new(record, "record", [&] { return new halma_record{{GameTree(given(game, "game"))}}; });
}

void halma_record_free(halma_record* record) { delete record; }  // NOLINT(misc-const-correctness)

halma_status halma_record_text(const halma_record* record, char* text, size_t size, size_t* needed) {
  return guarded([&] { give_text(text, size, needed, record_text(given(record, "record"))); });
}

halma_status halma_record_assumptions(const halma_record* record, char* text, size_t size, size_t* needed) {
  return guarded([&] { give_text(text, size, needed, text::join(given(record, "record").assumptions, "\n")); });
}

halma_status halma_record_tag_count(const halma_record* record, int32_t* count) {
  return guarded([&] { given(count, "count") = static_cast<std::int32_t>(given(record, "record").tags.size()); });
}

halma_status halma_record_tag_name(const halma_record* record, int32_t index, char* text, size_t size, size_t* needed) {
  return guarded([&] { give_text(text, size, needed, tag_at(record, index).first); });
}

halma_status halma_record_tag_value(const halma_record* record, int32_t index, char* text, size_t size,
                                    size_t* needed) {
  return guarded([&] { give_text(text, size, needed, tag_at(record, index).second); });
}

halma_status halma_record_set_tag(halma_record* record, const char* name, int32_t name_length, const char* value,
                                  int32_t value_length) {
  return guarded([&] {
    Tags& tags = given(record, "record").tags;
    const std::string_view key = given_text(name, "name", name_length);
    if (is_reserved_tag(key))
      throw ArgumentError("the tag " + std::string(key) +
                          " is written from the game and its result, so it cannot be set");
    const auto tag = std::ranges::find(tags, key, &Tags::value_type::first);
    if (value == nullptr) {
      if (tag != tags.end()) tags.erase(tag);
    } else if (tag == tags.end()) {
      tags.emplace_back(key, given_text(value, "value", value_length));
    } else {
      tag->second = given_text(value, "value", value_length);
    }
  });
}

halma_status halma_record_ending(const halma_record* record, halma_ending* ending) {
  return guarded([&] {
    const GameResult result = ending_of(record).value_or(GameResult{});
    halma_ending& out = given(ending, "ending") = {seat_bits(result.winners), result.seat.value_or(HALMA_NONE), {}};
    fill(out.reason, result.reason);
  });
}

halma_status halma_record_ending_detail(const halma_record* record, char* text, size_t size, size_t* needed) {
  return guarded([&] { give_text(text, size, needed, ending_of(record).value_or(GameResult{}).detail); });
}

halma_status halma_record_set_ending(halma_record* record, const halma_ending* ending, const char* detail,
                                     int32_t length) {
  return guarded([&] {
    const Game& game = main_line(record);
    const std::string words(detail == nullptr ? "" : given_text(detail, "detail", length));
    record->result = ending == nullptr ? std::nullopt : settled(game, declared(game, *ending, words));
  });
}

halma_status halma_record_game(const halma_record* record, halma_node node, halma_game** game) {
  return give_new(game, "game", [&] {
    const GameTree& tree = given(record, "record").tree;
    return new halma_game(node == HALMA_NONE ? tree.main_line() : tree.game(node));
  });
}

halma_status halma_record_move(const halma_record* record, halma_node node, halma_move* move) {
  return guarded([&] {
    const GameTree& tree = given(record, "record").tree;
    given(move, "move") = encode(tree.rules(), not_of_root(tree.move(node), "move"));
  });
}

halma_status halma_record_parent(const halma_record* record, halma_node node, halma_node* parent) {
  return guarded([&] { given(parent, "parent") = not_of_root(given(record, "record").tree.parent(node), "parent"); });
}

halma_status halma_record_children(const halma_record* record, halma_node node, halma_node* children, size_t capacity,
                                   size_t* needed) {
  return guarded([&] { give_list(children, capacity, needed, given(record, "record").tree.children(node)); });
}

halma_status halma_record_add(halma_record* record, halma_node parent, halma_move move, halma_node* child) {
  return guarded([&] {
    GameTree& tree = given(record, "record").tree;
    halma_node& out = given(child, "child");
    out = tree.add(parent, decode(tree.game(parent), move));
  });
}

halma_status halma_record_play(halma_record* record, halma_node parent, const char* text, halma_node* child) {
  return guarded([&] {
    GameTree& tree = given(record, "record").tree;
    halma_node& out = given(child, "child");
    out = tree.play(parent, tree.game(parent).parse_move(given_text(text, "text")));
  });
}

halma_status halma_record_promote(halma_record* record, halma_node node) {
  return guarded([&] { given(record, "record").tree.promote(node); });
}

halma_status halma_record_remove(halma_record* record, halma_node node) {
  return guarded([&] { given(record, "record").tree.remove(node); });
}

halma_status halma_record_comment(const halma_record* record, halma_node node, char* text, size_t size,
                                  size_t* needed) {
  return guarded([&] {
    if (const auto& comment = given(record, "record").tree.notes(node).comment) {
      give_text(text, size, needed, *comment);
    } else {
      require_room(text, size, needed, 0);
      if (size > 0) *text = '\0';
    }
  });
}

halma_status halma_record_set_comment(halma_record* record, halma_node node, const char* text, int32_t length) {
  return guarded([&] {
    const auto comment = text == nullptr ? std::nullopt : std::optional<std::string>(given_text(text, "text", length));
    given(record, "record").tree.set_comment(node, comment);
  });
}

halma_status halma_record_marks(const halma_record* record, halma_node node, char* text, size_t size, size_t* needed) {
  return guarded([&] { give_text(text, size, needed, marks_text(given(record, "record").tree.notes(node).marks)); });
}

halma_status halma_record_set_marks(halma_record* record, halma_node node, const char* text) {
  return guarded([&] { given(record, "record").tree.set_marks(node, parse_marks(given_text(text, "text"))); });
}

halma_status halma_record_clock(const halma_record* record, halma_node node, double* seconds) {
  return guarded([&] {
    const auto& left = given(record, "record").tree.notes(node).clock;
    given(seconds, "seconds") = left ? std::chrono::duration<double>(*left).count() : static_cast<double>(HALMA_NONE);
  });
}

halma_status halma_record_set_clock(halma_record* record, halma_node node, const double* seconds) {
  return guarded([&] {
    given(record, "record").tree.set_clock(node, seconds == nullptr ? std::nullopt : std::optional(*seconds));
  });
}

halma_status halma_record_review(halma_record* record, halma_report* report) {
  return guarded([&] {
    const Game& game = main_line(record);
    halma_report& out = given(report, "report");
    record->results = std::make_unique<ResultStorage>();
    for (const ReviewedMove& move : record->tree.review()) record->results->keep(game, move);
    out = record->results->report(game.rules());
  });
}

halma_status halma_record_set_review(halma_record* record, const halma_report* report) {
  return guarded([&] {
    const Game& game = main_line(record);
    std::vector<ReviewedMove> moves;
    for (std::size_t ply = 0; report != nullptr && ply < report->move_count; ++ply)
      moves.push_back(move_of(game, (&given(report->moves, "moves"))[ply]));
    report == nullptr ? record->tree.remove_review() : record->tree.annotate(moves);
  });
}

halma_status halma_record_describe(const halma_record* record, char* text, size_t size, size_t* needed) {
  return guarded([&] { give_text(text, size, needed, describe_tree(given(record, "record").tree)); });
}

halma_status halma_record_describe_node(const halma_record* record, halma_node node, char* text, size_t size,
                                        size_t* needed) {
  return guarded([&] { give_text(text, size, needed, describe_node(given(record, "record").tree, node)); });
}
