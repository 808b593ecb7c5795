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
constexpr int kMostTitleLines = 3;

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

// The first that is not escaped. PGN has no escapes, so a foreign comment may end with a backslash.
std::size_t next_brace(std::string_view text, bool is_foreign) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '{' || text[at] == '}') return at;
    if (text[at] != '\\') continue;
    const auto is_closed_later = [&] {
      const std::size_t next = text.find_first_of("{}", at + 2);
      return next != std::string_view::npos && text[next] == '}';
    };
    const std::string_view after = text.substr(at + 1);
    if (!is_foreign || after.starts_with('{') || (after.starts_with('}') && is_closed_later())) ++at;
  }
  return text.size();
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
      require_no_loose_number();
      require_no_lone_title();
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
    const bool starts_line = before.rest.size() == lines_.text().size();
    if (starts_line && (take_variant_line() || take_title())) return;
    const Token token = take_token(line_);
    if (take_aside(token)) return;
    if (token.kind == Kind::kMove || token.kind == Kind::kSquares) loose_number_.reset();
    require_no_loose_number();
    const bool is_new_game = starts_a_game(token) || (starts_line && repeats_the_tags(token));
    if (!is_new_game) draft_.reach(lines_.number());
    if (is_new_game || starts_a_list(token)) {
      begin_game(is_new_game ? Draft(variants_, named_) : draft_.sequel());
      line_ = before;
    } else {
      take(token);
    }
  }

  bool take_variant_line() {
    const auto variant = variant_in_line(line_.rest);
    if (!variant) return false;
    require_no_loose_number();
    if (draft_.has_begun() || draft_.has_fen()) {
      begin_game(Draft(variants_, named_));
    } else {
      named_ = variants_.given(variants_.named(*variant));
      draft_.name_variant(named_);
      draft_.reach(lines_.number());
      line_ = {};
    }
    return true;
  }

  bool take_title() {
    if (!is_first_game_ || draft_.has_begun() || draft_.has_tags() || draft_.has_fen() || !is_title(line_.rest))
      return false;
    if (!title_) title_ = {lines_.number(), std::string(line_.rest)};
    if (++title_lines_ > kMostTitleLines) throw LineError(title_->line, unreadable(title_->text));
    draft_.assume("line " + std::to_string(lines_.number()) + " is a title, which is kept as a comment");
    draft_.add_comment(std::exchange(line_.rest, {}));
    return true;
  }

  void require_no_lone_title() const {
    if (title_ && is_first_game_ && !draft_.has_moves() && !draft_.has_tags() && !draft_.has_fen())
      throw LineError(title_->line, unreadable(title_->text));
  }

  void take_number(std::string_view token) {
    require_no_loose_number();
    const auto number = opening_number(token);
    if (is_digit(token.back()) || (number && number_ && number != number_))
      loose_number_ = {lines_.number(), std::string(token)};
    number_ = number;
  }

  // A number that has no full stop or follows another may be a square, unless a move comes next.
  void require_no_loose_number() const {
    if (loose_number_)
      throw LineError(loose_number_->line, "no move follows the number " + text::quote(loose_number_->text) +
                                               ": a move is written as c3-e5");
  }

  // Whether these tags are another game's, though the last has had no moves.
  bool repeats_the_tags(Token token) const {
    if (token.kind != Kind::kTag || !draft_.has_tags()) return false;
    if (!after_blank_line_) return token.name == draft_.first_tag() && draft_.count_tags() > 1;
    for (Lines ahead = lines_; token.kind == Kind::kTag;) {
      if (draft_.has_tag(std::string(token.name))) return true;
      Cursor line{ahead.advance() ? ahead.text() : ""};
      token = take_token(line);
    }
    return false;
  }

  // Takes the tokens that never begin a game.
  bool take_aside(const Token& token) {
    switch (token.kind) {
      case Kind::kEnd:
      case Kind::kFiller:
        return true;
      case Kind::kNumber:
        take_number(token.text);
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
      draft_.add_tag(token.name_is_quoted ? unescaped(token.name) : std::string(token.name),
                     unescaped(draft_.is_foreign() ? from_foreign(token.text, "\\\"") : token.text));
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
    require_no_lone_title();
    ready_ = finish();
    is_first_game_ = false;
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
      const std::size_t end = next_brace(rest, draft_.is_foreign());
      body += rest.substr(0, end);
      if (end >= rest.size()) continue;
      if (rest[end] == '{') {
        throw LineError(opened, "the comment that opens here is not closed with } before the next { on line " +
                                    std::to_string(lines_.number()));
      }
      line_.rest.remove_prefix(end + 1);
      return draft_.is_foreign() ? from_foreign(strip(body), "{}") : std::string(strip(body));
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
  std::optional<Claim> loose_number_;
  std::optional<Claim> title_;  // its first line
  std::size_t characters_ = 0;
  int title_lines_ = 0;
  int variation_line_ = 0;
  bool after_blank_line_ = false;
  bool line_has_move_ = false;
  bool is_first_game_ = true;
  bool has_stopped_ = false;
};

RecordReader::RecordReader(std::string_view text, ReadOptions options)
    : state_(std::make_unique<State>(text, std::move(options))) {}

RecordReader::~RecordReader() = default;

std::optional<LoadedRecord> RecordReader::next() { return state_->next(); }

std::string_view RecordReader::line() const { return state_->lines().text(); }

int RecordReader::line_number() const { return state_->lines().number(); }

}  // namespace halma
