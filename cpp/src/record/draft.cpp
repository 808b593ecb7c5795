#include "record/draft.hpp"

#include <algorithm>

#include "halma/notation.hpp"
#include "record/lines.hpp"
#include "record/result.hpp"
#include "record/tokens.hpp"
#include "support/text.hpp"

namespace halma::record {

namespace {

// What chess programs give as the variant of a game with a FEN tag.
bool is_from_position(std::string_view variant) { return text::plain(variant) == "from position"; }

// Whether there are as many squares or numbers as a move takes. A square counts as its two coordinates.
bool may_hold_moves(std::string_view comment) {
  int numbers = 0;
  for (Cursor at{comment}; !at.rest.empty();) {
    if (take_square(at)) {
      numbers += 2;
    } else if (at.take_all(is_digit)) {
      ++numbers;
    } else {
      at.rest.remove_prefix(1);
    }
  }
  return numbers >= 4;
}

}  // namespace

Claim Draft::reserved(const std::string& key) const {
  const auto found = reserved_.find(key);
  return found == reserved_.end() ? Claim{} : found->second;
}

void Draft::add_tag(const std::string& name, std::string value) {
  const std::string key = lower(name);
  if (has_tag(name)) throw FileError("the tag " + text::quote(name) + " is given twice");
  if (!has_tags()) first_tag_ = name;
  heading_size_ = preface_ ? preface_->size() : 0;
  tag_names_.insert(name);
  if (key == "format" && strip(value) != "1" && strip(value) != "2") {
    throw FileError("this record is in format " + text::quote(value) +
                    ", and this release of halma reads formats 1 and 2; it may come from a newer release");
  }
  if (key == "variant" && !is_from_position(value)) named_ = variants_->given(variants_->named(value));
  if (is_reserved_tag(key)) {
    reserved_[key] = {last_line_, std::move(value)};
  } else if (tags_.size() == kMaxTags) {
    throw FileError("a game has at most " + with_commas(kMaxTags) + " tags");
  } else {
    tags_.emplace_back(name, std::move(value));
  }
}

void Draft::name_variant(SharedRules rules) {
  named_ = std::move(rules);
  heading_size_ = preface_ ? preface_->size() : 0;
}

void Draft::add_comment(std::string_view text) { tree_ ? tree_->add_comment(text) : add_line(preface_, text); }

void Draft::add_glyph(std::string_view glyph) { tree_ ? tree_->add_glyph(glyph) : add_comment(glyph); }

void Draft::assume(const std::string& assumption) {
  if (std::ranges::count(assumptions_, assumption) == 0) assumptions_.push_back(assumption);
}

TreeBuilder& Draft::tree() {
  if (tree_) return *tree_;
  const Claim fen = reserved("fen");
  const bool from_start = !has_fen() || text::plain(fen.text) == "startpos";
  if (const Claim variant = reserved("variant"); !has_fen() && is_from_position(variant.text))
    throw LineError(variant.line, "the variant From Position needs a FEN tag");
  try {
    SharedRules rules = variants_->given(named_);
    variant_assumed_ = !rules;
    if (!rules) rules = from_start ? variants_->named("halma") : variants_->plain(fen.text);
    tree_.emplace(from_start ? Game(rules) : Game(rules, fen.text));
  } catch (const Error& error) {
    throw LineError(has_fen() ? fen.line : last_line_, error.what());
  }
  if (preface_) tree_->add_comment(*preface_);
  return *tree_;
}

void Draft::play(std::string_view move) {
  TreeBuilder& builder = tree();
  try {
    builder.play(move);
  } catch (const MoveError& error) {
    if (!variant_assumed_) throw;
    throw MoveError(error.what() + (" (if the game is not " + builder.game().rules().text()) + ", name it with " +
                    variants_->option() + ")");
  }
}

void Draft::end_with(std::string_view points) {
  tree();
  ending_ = {last_line_, plain_points(points)};
}

bool Draft::is_followed_by_list(std::int64_t number, const Token& move, bool after_blank_line) {
  const Game& game = tree().game();
  const int plies = static_cast<int>(game.moves().size());
  if (!numbering_.starts_again(number, plies, game.rules().players(), after_blank_line)) return false;
  try {
    parse_move(game.position_at(0), first_move(move));
  } catch (const MoveError&) {
    return false;
  }
  return true;
}

Draft Draft::sequel() const {
  Draft next(*variants_, named_);
  next.reach(last_line_);
  if (has_fen()) next.reserved_["fen"] = reserved("fen");
  return next;
}

// What the tag or the end of the moves gives.
Claim Draft::points() const {
  if (!reserved_.contains("result")) return ending_.value_or(Claim{});
  Claim in_tag = reserved("result");
  in_tag.text = plain_points(in_tag.text);
  if (!ending_ || (ending_->text == kUnfinished && in_tag.text != kUnfinished)) return in_tag;
  if (in_tag.text == kUnfinished || in_tag.text == ending_->text) return *ending_;
  throw LineError(ending_->line, "the game ends with " + text::quote(ending_->text) + ", but its Result tag says " +
                                     text::quote(in_tag.text));
}

// Other formats use braces and # for their data, which must not load as the start position with a comment.
void Draft::check_bare_comments() {
  if (has_begun() || has_fen() || !is_foreign() || !preface_ || preface_->size() == heading_size_) return;
  const std::string_view body = strip(std::string_view(*preface_).substr(heading_size_));
  const std::string fact =
      "this game has no moves, and " + text::quote(body.substr(0, body.find('\n'))) + " is a comment";
  if (may_hold_moves(body))
    throw LineError(last_line_,
                    fact + "; write the moves as c3-e5, outside {braces} and not after #, or end it with *");
  assume(fact);
}

LoadedRecord Draft::finish() && {
  check_bare_comments();
  const Game& game = tree().game();
  if (!is_foreign() && !ending_)
    throw LineError(last_line_,
                    "the game stops without its result, so the file may be cut off; if it is whole, end it with *");
  const Claim claimed = points();
  const Claim termination = reserved("termination");
  std::optional<GameResult> result;
  try {
    result = read_result(game, claimed.text, termination.text);
  } catch (const Error& error) {
    throw LineError(claimed.line > 0 ? claimed.line : termination.line, error.what());
  }
  using Form = LoadedRecord::Form;
  const Form untagged = has_fen() && game.moves().empty() ? Form::kFen : Form::kMoves;
  const Form form = has_tags() ? Form::kRecord : untagged;
  return {{std::move(tree()).finish(), std::move(tags_), std::move(result)},
          form,
          variant_assumed_,
          std::move(assumptions_)};
}

}  // namespace halma::record
