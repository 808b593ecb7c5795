#include <algorithm>
#include <set>

#include "halma/error.hpp"
#include "halma/notation.hpp"
#include "halma/record.hpp"
#include "record/characters.hpp"
#include "record/commands.hpp"
#include "record/escapes.hpp"
#include "record/result.hpp"
#include "support/text.hpp"

namespace halma {
namespace {

using namespace record;

constexpr std::size_t kWidth = 80;
constexpr std::string_view kSpace = "\\u0020";

void require_at_most(std::size_t count, std::size_t limit, const char* what) {
  if (count > limit)
    throw FileError("a record holds at most " + with_commas(limit) + ' ' + what + ", and this one has " +
                    with_commas(count));
}

std::size_t checked_width(std::string_view line) {
  const std::size_t width = count_characters(line);
  require_at_most(width, kMaxLineCharacters, "characters in one tag or comment");
  return width;
}

class Writer {
 public:
  Writer(const GameTree& tree, const Printable& printable) : tree_(tree), printable_(printable) {}

  void write_tag(std::string_view name, std::string_view value) {
    const bool is_plain = !name.empty() && is_letter(name[0]) && std::ranges::all_of(name, is_word_character);
    const std::string line = '[' + (is_plain ? std::string(name) : quoted(name)) + ' ' + quoted(value) + ']';
    checked_width(line);
    text_ += line + '\n';
  }

  std::string finish(const std::string& points) && {
    add_comment(GameTree::kRoot);
    add_continuation(GameTree::kRoot, tree_.main_line().position_at(0), 0);
    words_.push_back(points);
    std::size_t used = kWidth;
    for (const std::string& word : words_) {  // a word is never broken, even at its spaces
      const std::size_t width = checked_width(word);
      const bool wraps = used + width >= kWidth;
      text_.append(wraps ? "\n" : " ").append(word);
      used = wraps ? width : used + 1 + width;
    }
    text_ += '\n';
    require_at_most(count_characters(text_), kMaxRecordCharacters, "characters");
    return std::move(text_);
  }

 private:
  std::string quoted(std::string_view text) const { return '"' + escaped(text, "\\\"", printable_) + '"'; }

  void add_comment(GameTree::Node node) {
    const std::optional<std::string>& comment = tree_.notes(node).comment;
    if (!comment) return;
    std::string inner = shielded(escaped(*comment, "\\{}", printable_));
    // The reader drops bare spaces at the ends.
    if (inner.starts_with(' ')) inner = std::string(kSpace).append(inner, 1);
    if (inner.ends_with(' ')) inner = inner.substr(0, inner.size() - 1).append(kSpace);
    words_.push_back('{' + inner + '}');
  }

  // Plays the move too.
  void add_move(GameTree::Node node, Position& position, const char* opening = "") {
    const Rules& rules = position.rules();
    const Move move = tree_.move(node).value_or(Move{});
    std::string word = opening;
    if (position.move_number() != numbered_)
      word += std::to_string(position.move_number()) + (position.turn() == rules.options().first ? ". " : "... ");
    numbered_ = position.move_number();
    word += chain_text(rules.geometry(), path(position, move));
    const std::string marks = marks_text(tree_.notes(node).marks);
    words_.push_back(word + (marks.starts_with('$') ? " " : "") + marks);
    add_comment(node);
    if (const std::string commands = commands_text(tree_, node); !commands.empty())
      words_.push_back('{' + commands + '}');
    position.play(move);
  }

  // NOLINTNEXTLINE(misc-no-recursion): only into a variation, and their depth is limited
  void add_continuation(GameTree::Node node, Position position, int depth) {
    if (depth > kMaxVariationDepth)
      throw FileError("a record's variations are nested at most " + std::to_string(kMaxVariationDepth) + " deep");
    for (auto children = tree_.children(node); !children.empty(); children = tree_.children(children[0])) {
      const Position before = position;
      add_move(children[0], position);
      for (const GameTree::Node other : std::span(children).subspan(1)) {
        Position aside = before;
        numbered_ = 0;
        add_move(other, aside, "(");
        add_continuation(other, aside, depth + 1);
        words_.back() += ')';
        numbered_ = 0;
      }
    }
  }

  const GameTree& tree_;
  const Printable& printable_;
  std::string text_;
  std::vector<std::string> words_;
  int numbered_ = 0;  // the move number that need not be given again
};

}  // namespace

bool is_reserved_tag(std::string_view name) {
  const std::string key = lower(name);
  return key == "format" || key == "variant" || key == "fen" || key == "result" || key == "termination";
}

std::string record_text(const Record& record, const Printable& printable) {
  const Game& game = record.tree.main_line();
  require_at_most(record.tree.size(), kMaxRecordPlies, "plies");
  require_at_most(record.tags.size(), kMaxTags, "tags");
  const std::optional<GameResult> result = record.ending();
  const std::string points = points_text(result, game.rules());

  Writer writer(record.tree, printable);
  writer.write_tag("Format", record.tree.has_variations() ? "2" : "1");
  writer.write_tag("Variant", game.rules().text());
  if (const std::string first = fen(game.position_at(0)); first != fen(Position(game.rules())))
    writer.write_tag("FEN", first);
  std::set<std::string_view> names;
  for (const auto& [name, value] : record.tags) {
    if (is_reserved_tag(name) || !names.insert(name).second)
      throw ArgumentError("the tag " + text::quote(name) + " would be written twice");
    writer.write_tag(name, value);
  }
  writer.write_tag("Result", points);
  if (result) writer.write_tag("Termination", termination_text(*result));
  return std::move(writer).finish(points);
}

}  // namespace halma
