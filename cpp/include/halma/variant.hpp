#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "halma/move.hpp"

namespace halma {

// 0 is seat A.
using Seat = int;

inline constexpr int kMaxSeats = 6;
inline constexpr int kMaxMoveNumber = 1'000'000'000;

constexpr char seat_letter(Seat seat) { return static_cast<char>('A' + seat); }

enum class Win : std::uint8_t { kAll, kFilled };
enum class Hops : std::uint8_t { kShort, kLong };

// The widths of a camp's ranks, counted from its corner, and then zeros.
using Camp = std::array<std::uint8_t, kMaxPieces>;

// Every choice that makes a variant. The defaults are classic Halma; docs/rules.md gives the meanings.
struct Options {
  bool star = false;
  // The number of ranks. A star has 4 * point() + 1.
  int size = 16;
  int pieces = 19;
  int directions = 8;
  int players = 2;
  Seat first = 0;
  bool teams = false;
  bool backward = true;
  bool forced_jump = false;
  int vacate = 0;
  Win win = Win::kAll;
  bool lock_goal = false;
  bool leave_first = false;
  bool play_on = false;
  int max_moves = 500;
  // Empty for the usual camp of so many `pieces`. Variant::parse and Rules empty it wherever they can, and otherwise
  // set `pieces` from it, so that equal variants have equal options.
  Camp camp{};
  Hops hops = Hops::kShort;
  bool own_points = false;
  bool equal_moves = false;
  bool count_at_limit = false;
  // Of an oblong board. Rules makes it 0 if there are as many files as ranks.
  int files = 0;
  // On the star, a bit for each point that is a home. Rules makes it 0 if the `players` have their usual seats.
  std::uint8_t homes = 0;

  bool operator==(const Options&) const = default;
  // The rows in each point of a star; 0 on other boards.
  int point() const { return star ? (size - 1) / 4 : 0; }
  int width() const { return files != 0 ? files : size; }
  bool has_same_board(const Options& other) const {
    return star == other.star && size == other.size && files == other.files && directions == other.directions;
  }
  bool has_same_camp(const Options& other) const { return pieces == other.pieces && camp == other.camp; }
};

struct Preset {
  std::string_view name;
  std::string_view title;    // what people call it
  std::string_view summary;  // one line on its rules
  Options options;
};

std::span<const Preset> presets();
std::vector<std::string> preset_names();

using OptionValue = std::variant<bool, int, std::string>;
// As in a variant's text.
std::string value_text(const OptionValue& value);
// Every option under the name that a variant's text gives it. `camp` is empty where `pieces` says it all, and `homes`
// where `players` does. `size` is a number, or for an oblong board text such as "5x12".
std::vector<std::pair<std::string_view, OptionValue>> option_values(const Options& options);

// A preset with its options applied. Rules checks that the options go together.
struct Variant {
  // Reads text such as "halma,vacate=40". Throws VariantError.
  static Variant parse(std::string_view text);

  // The preset, then the options that differ from it.
  std::string text() const;
  // The one spelling that all equal variants share.
  std::string canonical_text() const;

  std::string preset;
  Options options;
  // Whether the text had `win=`, which Rules::for_match respects.
  bool names_win = false;
};

}  // namespace halma
