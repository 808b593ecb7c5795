// Records, move lists and FENs as UTF-8 text. They share one grammar, which docs/formats.md gives.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "halma/game_tree.hpp"
#include "halma/poll.hpp"

namespace halma {

// What one game may hold. The writer keeps to the same limits, so whatever is written can be read.
inline constexpr int kMaxLineCharacters = 1'000'000;
inline constexpr int kMaxRecordCharacters = 20'000'000;
inline constexpr int kMaxRecordPlies = 100'000;  // in all lines
inline constexpr int kMaxTags = 1'000;
inline constexpr int kMaxVariationDepth = 100;

// How a game ended, on the board or off it.
struct GameResult {
  std::vector<Seat> winners;  // none in a draw
  // A reason_name(), "resignation" or "forfeit" with the seat that gave up, or "adjudication".
  std::string reason;
  std::optional<Seat> seat{};
  std::string detail{};

  bool operator==(const GameResult&) const = default;
};

// The result if the seat resigns or forfeits now. Throws StateError after the end, and ArgumentError.
GameResult concession(const Game& game, std::string_view reason, Seat seat, std::string detail = {});
// The result, checked against the game. One that is reached on the board follows the board. Throws ArgumentError.
std::optional<GameResult> settled(const Game& game, const std::optional<GameResult>& declared);
// "A wins (B resigns)".
std::string result_text(const GameResult& result);

using Tags = std::vector<std::pair<std::string, std::string>>;

// Whether the tag is written from the game and its result, and so is never among a record's own.
bool is_reserved_tag(std::string_view name);

struct Record {
  GameTree tree;
  Tags tags{};
  std::optional<GameResult> result{};

  // The end on the board if the main line has one, and otherwise the declared `result`. Throws ArgumentError if the
  // game contradicts that.
  std::optional<GameResult> ending() const;
};

// False for controls, for spaces other than the plain one, and for what is invisible or private.
bool is_printable(char32_t character);

// Format 1, or format 2 if there are variations. What is not `printable` is escaped. Throws FileError past a limit, and
// ArgumentError for a reserved tag or a result that the game contradicts.
std::string record_text(const Record& record, const std::function<bool(char32_t)>& printable = is_printable);

struct ReadOptions {
  // For games that name no variant. It is an error if they name another.
  std::shared_ptr<const Rules> variant{};
  // The same, but it yields to what the text says.
  std::shared_ptr<const Rules> fallback{};
  // What messages call the first of these.
  std::string variant_option = "the variant option";
  Poll poll{};
};

struct LoadedRecord {
  enum class Form : std::uint8_t { kRecord, kMoves, kFen };

  Record record;
  Form form = Form::kRecord;
  bool variant_assumed = false;
  // Any others. Each goes after "assuming that".
  std::vector<std::string> assumptions{};
};

// Reads one game at a time, and checks every move. The text has to outlive the reader.
class RecordReader {
 public:
  explicit RecordReader(std::string_view text, ReadOptions options = {});
  ~RecordReader();
  RecordReader(const RecordReader&) = delete;
  RecordReader& operator=(const RecordReader&) = delete;

  // Nothing after the last game. Throws FileError with the line and the cause, and then reads no further.
  std::optional<LoadedRecord> next();
  // The line that it has got to.
  std::string_view line() const;
  int line_number() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace halma
