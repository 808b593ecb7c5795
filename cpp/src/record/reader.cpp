#include <utility>

#include "halma/record.hpp"
#include "record/draft.hpp"
#include "record/escapes.hpp"
#include "record/lines.hpp"
#include "record/tokens.hpp"
#include "record/typed_moves.hpp"
#include "support/text.hpp"

namespace halma {
namespace {

using namespace record;
using Kind = Token::Kind;

constexpr int kLinesBetweenPolls = 1 << 14;

std::string unreadable(std::string_view word) {
  if (word.starts_with('['))
    return "cannot read the tag at " + text::quote(word) +
           R"(: write it as [Name "text"], with \" for a quotation mark)";
  return "cannot read " + text::quote(word) + ": a move is written as c3-e5, and a comment goes in {braces} or after #";
}

// "12" or "12.", but not "12...", which goes on with a move that has begun.
std::optional<std::int64_t> opening_number(std::string_view token) {
  if (token.ends_with("..") || token.ends_with("…")) return {};
  Cursor at{token};
  at.take_all(is_digit);
  return text::whole_number(at.since({token}));
}

}  // namespace

// A game is given out once the next begins, so that a comment at the end of the text has a game to belong to.
class RecordReader::State {
 public:
  State(std::string_view text, ReadOptions options)
      : poll_(options.poll), variants_(std::move(options)), lines_(text), draft_(variants_, nullptr) {}

  const Lines& lines() const { return lines_; }

  std::optional<LoadedRecord> next() {
    if (std::exchange(has_stopped_, true)) return {};
    ready_.reset();
    try {
      while (!ready_ && (!line_.rest.empty() || begin_line())) read_on();
      if (ready_) {
        has_stopped_ = false;
        return std::move(ready_);
      }
      if (!draft_.is_empty()) {
        adopt_comments();
        return finish();
      }
    } catch (const LineError&) {
      throw;
    } catch (const Error& error) {
      throw LineError(lines_.number(), error.what());
    }
    if (draft_.has_comments()) throw FileError("it holds only comments, and no game or position");
    return {};
  }

 private:
  bool advance() {
    if (!lines_.advance()) return false;
    if (poll_ && lines_.number() % kLinesBetweenPolls == 0) poll_();
    line_ = {lines_.text()};
    if (!line_.rest.empty()) characters_ += count_characters(line_.rest) + 1;
    if (characters_ > kMaxRecordCharacters)
      throw FileError("a game has at most " + with_commas(kMaxRecordCharacters) + " characters");
    return true;
  }

  bool begin_line() {
    after_blank_line_ = lines_.text().empty();
    line_has_move_ = false;
    number_.reset();
    return advance();
  }

  // Reads a token. If that begins another game it is put back, so that a fault in it cannot cost the game before.
  void read_on() {
    const Cursor before = line_;
    if (const auto variant = before.rest.size() == lines_.text().size() ? variant_in_line(before.rest) : std::nullopt) {
      take_variant_line(*variant);
      return;
    }
    const Token token = take_token(line_);
    if (take_aside(token)) return;
    const bool is_new_game = starts_a_game(token);
    if (!is_new_game) draft_.reach(lines_.number());
    if (is_new_game || starts_a_list(token)) {
      begin_game(is_new_game ? Draft(variants_, named_) : draft_.sequel());
      line_ = before;
    } else {
      take(token);
    }
  }

  void take_variant_line(std::string_view variant) {
    if (draft_.has_begun() || draft_.has_fen()) {
      begin_game(Draft(variants_, named_));
    } else {
      named_ = variants_.given(variants_.named(variant));
      draft_.name_variant(named_);
      line_ = {};
    }
  }

  // Takes the tokens that never begin a game.
  bool take_aside(const Token& token) {
    switch (token.kind) {
      case Kind::kEnd:
      case Kind::kFiller:
        return true;
      case Kind::kNumber:
        number_ = opening_number(token.text);
        return true;
      case Kind::kOpenComment:
        add_braced(read_comment());
        return true;
      case Kind::kRemark:
        if (!token.text.empty()) add_comment(token.text);
        return true;
      case Kind::kGlyph:
        is_between_games() ? add_comment(token.text) : draft_.add_glyph(token.text);
        return true;
      case Kind::kUnreadable:
        throw FileError(unreadable(token.text));
      default:
        return false;
    }
  }

  bool starts_a_game(const Token& token) const {
    if (token.kind == Kind::kTag) return draft_.has_begun() || (draft_.has_fen() && !draft_.has_tags());
    if (token.kind == Kind::kFen) return draft_.has_begun() || draft_.has_fen();
    const std::optional<Claim>& ending = draft_.ending();
    if (ending && (token.kind == Kind::kPoints || draft_.has_tags()))
      throw FileError("the game has already ended with " + ending->text.substr(0, 30) + " on line " +
                      std::to_string(ending->line));
    return ending.has_value();
  }

  bool starts_a_list(const Token& token) {
    return number_ && draft_.depth() == 0 && (token.kind == Kind::kMove || token.kind == Kind::kSquares) &&
           draft_.is_followed_by_list(*number_, token, after_blank_line_);
  }

  void take(const Token& token) {
    number_.reset();
    if (token.kind == Kind::kTag) {
      draft_.add_tag(token.name_is_quoted ? unescaped(token.name) : std::string(token.name), unescaped(token.text));
    } else if (token.kind == Kind::kFen) {
      draft_.set_fen(token.text);
    } else if (token.kind == Kind::kPoints) {
      require_main_line();
      draft_.end_with(token.text);
    } else if (token.kind == Kind::kOpenVariation) {
      if (draft_.depth() == 0) variation_line_ = lines_.number();
      draft_.tree().open_variation();
    } else if (token.kind == Kind::kCloseVariation) {
      draft_.tree().close_variation();
    } else {
      play_typed(draft_, token, line_, !std::exchange(line_has_move_, true));
    }
  }

  void require_main_line() const {
    if (draft_.depth() > 0) throw LineError(variation_line_, "the variation that opens here is not closed with )");
  }

  LoadedRecord finish() {
    require_main_line();
    return std::move(draft_).finish();
  }

  void begin_game(Draft next) {
    ready_ = finish();
    draft_ = std::move(next);
    characters_ = line_.rest.size();
    adopt_comments();
  }

  bool is_between_games() const { return draft_.ending() && draft_.ending()->line < lines_.number(); }

  void add_comment(std::string_view text) { is_between_games() ? add_line(between_, text) : draft_.add_comment(text); }

  void adopt_comments() {
    if (between_) draft_.add_comment(*between_);
    between_.reset();
  }

  void add_braced(const std::string& escaped_text) {
    const bool may_follow_a_move = draft_.has_begun() && !is_between_games();
    if (const auto rest = may_follow_a_move ? draft_.tree().take_commands(escaped_text) : escaped_text)
      add_comment(unescaped(*rest));
  }

  // From just after its opening brace, on as many lines as it takes, and with its escapes.
  std::string read_comment() {
    const int opened = lines_.number();
    std::string body;
    for (bool more = true; more; more = advance(), body += '\n') {
      const std::string_view rest = line_.rest;
      std::size_t end = 0;
      while (end < rest.size() && rest[end] != '{' && rest[end] != '}') end += rest[end] == '\\' ? 2 : 1;
      body += rest.substr(0, end);
      if (end >= rest.size()) continue;
      if (rest[end] == '{') {
        throw LineError(opened, "the comment that opens here is not closed with } before the next { on line " +
                                    std::to_string(lines_.number()));
      }
      line_.rest.remove_prefix(end + 1);
      return std::string(strip(body));
    }
    throw LineError(opened, "the comment that opens here is not closed with }");
  }

  Poll poll_;
  VariantChoice variants_;
  Lines lines_;
  Cursor line_{};      // what is left of it
  SharedRules named_;  // by a variant line, for all the games below it
  Draft draft_;
  std::optional<LoadedRecord> ready_;
  std::optional<std::string> between_;  // comments below a game's end
  std::optional<std::int64_t> number_;  // of the move to come
  std::size_t characters_ = 0;
  int variation_line_ = 0;
  bool after_blank_line_ = false;
  bool line_has_move_ = false;
  bool has_stopped_ = false;
};

RecordReader::RecordReader(std::string_view text, ReadOptions options)
    : state_(std::make_unique<State>(text, std::move(options))) {}

RecordReader::~RecordReader() = default;

std::optional<LoadedRecord> RecordReader::next() { return state_->next(); }

std::string_view RecordReader::line() const { return state_->lines().text(); }

int RecordReader::line_number() const { return state_->lines().number(); }

}  // namespace halma
