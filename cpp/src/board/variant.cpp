#include "halma/variant.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <set>
#include <utility>
#include <variant>

#include "board/camps.hpp"
#include "board/presets.hpp"
#include "halma/error.hpp"
#include "support/text.hpp"

namespace halma {
namespace {

constexpr std::string_view kWholeNumber = "a whole number";

// Each of these sets an option from its text, and says whether it understood. Rules checks the ranges.

template <int Options::* kMember>
bool read_number(std::string_view value, Options& options) {
  const auto number = text::whole_number(text::trim(value));
  if (!number || !std::in_range<int>(*number)) return false;
  options.*kMember = static_cast<int>(*number);
  return true;
}

template <bool Options::* kMember>
bool read_flag(std::string_view value, Options& options) {
  options.*kMember = value == "true" || value == "yes" || value == "on" || value == "1";
  return options.*kMember || value == "false" || value == "no" || value == "off" || value == "0";
}

bool read_size(std::string_view value, Options& options) {
  const std::vector<std::string_view> sides = text::split(value, 'x');
  if (sides.size() > 2 || !read_number<&Options::files>(sides.front(), options) ||
      !read_number<&Options::size>(sides.back(), options))
    return false;
  if (options.files == 0) options.size = 0;  // for Rules to refuse, since no files stands for a square board
  if (options.files == options.size) options.files = 0;
  return true;
}

bool read_point(std::string_view value, Options& options) {
  const std::int64_t rows = text::whole_number(value).value_or(0);
  if (rows < 2 || rows > 4) return false;
  options.size = 4 * static_cast<int>(rows) + 1;
  options.pieces = triangle_size(options.point());
  return true;
}

bool read_piece_count(std::string_view value, Options& options) {
  options.camp = {};
  return read_number<&Options::pieces>(value, options);
}

bool read_players(std::string_view value, Options& options) {
  options.homes = 0;
  return read_number<&Options::players>(value, options);
}

bool read_homes(std::string_view value, Options& options) {
  unsigned homes = 0;
  for (const std::string_view part : text::split(value, '-')) {
    const std::int64_t point = text::whole_number(text::trim(part)).value_or(-1);
    if (point < 0 || point > 5 || homes >> point != 0) return false;
    homes |= 1U << point;
  }
  options.homes = static_cast<std::uint8_t>(homes);
  options.players = std::popcount(homes);
  return homes % 2 == 1;
}

bool read_first(std::string_view value, Options& options) {
  if (value.size() != 1 || !text::is_lower(value[0])) return false;
  options.first = value[0] - 'a';
  return true;
}

bool read_win(std::string_view value, Options& options) {
  options.win = value == "filled" ? Win::kFilled : Win::kAll;
  return value == "all" || value == "filled";
}

bool read_hops(std::string_view value, Options& options) {
  options.hops = value == "long" ? Hops::kLong : Hops::kShort;
  return value == "short" || value == "long";
}

template <auto kMember>
OptionValue value_of(const Options& options) {
  return std::invoke(kMember, options);
}

OptionValue size_value(const Options& options) {
  if (options.files == 0) return options.size;
  return std::to_string(options.files) + "x" + std::to_string(options.size);
}

OptionValue homes_value(const Options& options) {
  std::vector<std::string> points;
  for (int point = 0; point < kMaxSeats; ++point)
    if ((options.homes >> point & 1) != 0) points.push_back(std::to_string(point));
  return text::join(points, "-");
}

OptionValue camp_value(const Options& options) { return camp_text(options.camp); }
OptionValue first_value(const Options& options) { return std::string{seat_letter(options.first)}; }
OptionValue win_value(const Options& options) { return std::string(options.win == Win::kAll ? "all" : "filled"); }
OptionValue hops_value(const Options& options) { return std::string(options.hops == Hops::kShort ? "short" : "long"); }

enum class Boards : std::uint8_t { kAll, kRectangles, kStars };

struct Field {
  std::string_view name;
  std::string_view expected;
  bool (*read)(std::string_view, Options&);
  OptionValue (*value)(const Options&);
  Boards boards = Boards::kAll;

  bool applies(const Options& options) const { return boards != (options.star ? Boards::kRectangles : Boards::kStars); }
};

template <int Options::* kMember>
constexpr Field number_field(std::string_view name, Boards boards = Boards::kAll) {
  return {name, kWholeNumber, read_number<kMember>, value_of<kMember>, boards};
}

template <bool Options::* kMember>
constexpr Field flag_field(std::string_view name, Boards boards = Boards::kAll) {
  return {name, "true or false", read_flag<kMember>, value_of<kMember>, boards};
}

constexpr auto kFields = std::to_array<Field>({
    {"size", "a whole number, or files by ranks as in 5x12", read_size, size_value, Boards::kRectangles},
    {"point", "2, 3 or 4", read_point, value_of<&Options::point>, Boards::kStars},
    {"pieces", kWholeNumber, read_piece_count, value_of<&Options::pieces>},
    {"camp", "the widths of its ranks, such as 4-4-3", read_camp, camp_value, Boards::kRectangles},
    number_field<&Options::directions>("directions", Boards::kRectangles),
    {"players", kWholeNumber, read_players, value_of<&Options::players>},
    {"homes", "points from 0 to 5 in rising order, starting with 0, as in 0-2", read_homes, homes_value,
     Boards::kStars},
    {"first", "a seat's letter", read_first, first_value},
    flag_field<&Options::teams>("teams"),
    flag_field<&Options::backward>("backward", Boards::kRectangles),
    flag_field<&Options::forced_jump>("forced_jump", Boards::kRectangles),
    number_field<&Options::vacate>("vacate"),
    {"win", "all or filled", read_win, win_value},
    flag_field<&Options::lock_goal>("lock_goal"),
    flag_field<&Options::leave_first>("leave_first", Boards::kRectangles),
    {"hops", "short or long", read_hops, hops_value},
    flag_field<&Options::own_points>("own_points"),
    flag_field<&Options::equal_moves>("equal_moves"),
    flag_field<&Options::count_at_limit>("count_at_limit"),
    flag_field<&Options::play_on>("play_on"),
    number_field<&Options::max_moves>("max_moves"),
});

const Field& find_field(std::string_view name) {
  if (name.empty()) throw VariantError("an option has a name before its value, as in vacate=40");
  std::vector<std::string> known;
  for (const Field& field : kFields) {
    if (field.name == name) return field;
    known.emplace_back(field.name);
  }
  throw VariantError("unknown option " + text::quote(name) + "; did you mean " + text::nearest(name, known) + "?");
}

void set_option(const Field& field, std::string_view value, Options& options) {
  const std::string name(field.name);
  if (!field.applies(options))
    throw VariantError("the option " + name + (options.star ? " does not apply" : " applies only") + " on the star");
  if (field.read(value, options)) return;
  const std::string expected(field.expected);
  if (value.empty()) throw VariantError(name + " has no value: write " + name + "= and then " + expected);
  if (value.find('=') != std::string_view::npos)
    throw VariantError("a comma is missing between the options in " + text::quote(name + "=" + std::string(value)));
  if (expected.starts_with(kWholeNumber) && text::whole_number(value))
    throw VariantError(name + " is out of range: " + text::quote(value));
  throw VariantError(name + " has to be " + expected + ", not " + text::quote(value));
}

}  // namespace

std::string value_text(const OptionValue& value) {
  if (const bool* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
  if (const int* number = std::get_if<int>(&value)) return std::to_string(*number);
  return std::get<std::string>(value);
}

std::vector<std::pair<std::string_view, OptionValue>> option_values(const Options& options) {
  std::vector<std::pair<std::string_view, OptionValue>> values;
  values.reserve(kFields.size());
  for (const Field& field : kFields) values.emplace_back(field.name, field.value(options));
  return values;
}

Variant Variant::parse(std::string_view text) {
  const std::string plain = text::plain(text);
  const std::vector<std::string_view> parts = text::split(plain, ',');
  const Preset& base = find_preset(text::trim(parts[0]));
  Variant variant{std::string(base.name), base.options};
  std::set<std::string_view> given;
  for (std::size_t i = 1; i < parts.size(); ++i) {
    const std::string_view part = text::trim(parts[i]);
    if (part.empty()) continue;
    const std::size_t equals = std::min(part.find('='), part.size());
    std::string name(text::trim(part.substr(0, equals)));
    std::ranges::replace(name, '-', '_');
    const Field& field = find_field(name);
    if (!given.insert(field.name).second) throw VariantError("the option " + name + " is given twice");
    set_option(field, text::trim(part.substr(std::min(equals + 1, part.size()))), variant.options);
  }
  variant.names_win = given.contains("win");
  return variant;
}

std::string Variant::text() const {
  // What the text says so far, since one option can set another.
  Options said = find_preset(preset).options;
  std::string result = preset;
  for (const Field& field : kFields) {
    const bool is_implied =
        (field.name == "pieces" && options.camp != Camp{}) || (field.name == "players" && options.homes != 0);
    if (is_implied || !field.applies(options) || field.value(options) == field.value(said)) continue;
    const std::string value = value_text(field.value(options));
    result.append(",").append(field.name).append("=").append(value);
    field.read(text::plain(value), said);
  }
  return result;
}

std::string Variant::canonical_text() const {
  return Variant{options.star ? "chinese-checkers" : "halma", options}.text();
}

}  // namespace halma
