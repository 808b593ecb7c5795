#include "halma/variant.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>
#include <variant>

#include "halma/error.hpp"
#include "support/text.hpp"

namespace halma {
namespace {

constexpr Options kStar{.star = true, .size = 17, .pieces = 10, .directions = 6};

constexpr Options star_for(int players) {
  Options options = kStar;
  options.players = players;
  return options;
}

constexpr Options winther(int size, int pieces) {
  return {.size = size, .pieces = pieces, .backward = false, .forced_jump = true};
}

constexpr auto kPresets = std::to_array<std::pair<std::string_view, Options>>({
    {"halma", {}},
    {"halma-3p", {.players = 3}},
    {"halma-4p", {.pieces = 13, .players = 4}},
    {"halma-teams", {.pieces = 13, .players = 4, .teams = true}},
    {"halma-8x8", {.size = 8, .pieces = 10}},
    {"halma-10x10", {.size = 10, .pieces = 15}},
    {"winther-4x4-6", winther(4, 6)},
    {"winther-5x5-6", winther(5, 6)},
    {"winther-6x6-6", winther(6, 6)},
    {"winther-7x7-6", winther(7, 6)},
    {"winther-7x7-10", winther(7, 10)},
    {"winther-8x8-6", winther(8, 6)},
    {"winther-8x8-10", winther(8, 10)},
    {"winther-8x8-15", winther(8, 15)},
    {"winther-9x9-6", winther(9, 6)},
    {"winther-9x9-10", winther(9, 10)},
    {"winther-9x9-15", winther(9, 15)},
    {"winther-10x10-6", winther(10, 6)},
    {"winther-10x10-10", winther(10, 10)},
    {"winther-10x10-15", winther(10, 15)},
    {"csci561", {.win = Win::kFilled, .lock_goal = true, .leave_first = true}},
    {"chinese-checkers", kStar},
    {"chinese-checkers-3p", star_for(3)},
    {"chinese-checkers-4p", star_for(4)},
    {"chinese-checkers-6p", star_for(6)},
});

constexpr std::pair<std::string_view, std::string_view> kAlias{"grasshopper", "halma-8x8"};

// Each kind of option reads and writes its own value. `read` says whether it understood; Rules checks the ranges.
struct NumberField {
  static constexpr std::string_view kExpected = "a whole number";
  int Options::* member;

  bool read(std::string_view value, Options& options) const {
    const auto number = text::whole_number(value);
    if (!number || !std::in_range<int>(*number)) return false;
    options.*member = static_cast<int>(*number);
    return true;
  }
  std::string write(const Options& options) const { return std::to_string(options.*member); }
};

struct FlagField {
  static constexpr std::string_view kExpected = "true or false";
  bool Options::* member;

  bool read(std::string_view value, Options& options) const {
    options.*member = value == "true" || value == "yes" || value == "on" || value == "1";
    return options.*member || value == "false" || value == "no" || value == "off" || value == "0";
  }
  std::string_view write(const Options& options) const { return options.*member ? "true" : "false"; }
};

struct FirstField {
  static constexpr std::string_view kExpected = "a seat's letter";

  static bool read(std::string_view value, Options& options) {
    if (value.size() != 1 || !text::is_lower(value[0])) return false;
    options.first = value[0] - 'a';
    return true;
  }
  static std::string write(const Options& options) { return {seat_letter(options.first)}; }
};

struct WinField {
  static constexpr std::string_view kExpected = "all or filled";

  static bool read(std::string_view value, Options& options) {
    options.win = value == "filled" ? Win::kFilled : Win::kAll;
    return value == "filled" || value == "all";
  }
  static std::string_view write(const Options& options) { return options.win == Win::kFilled ? "filled" : "all"; }
};

struct Field {
  std::string_view name;
  std::variant<NumberField, FlagField, FirstField, WinField> kind;
  bool on_star = true;

  std::string write(const Options& options) const {
    return std::visit([&](const auto& field) { return std::string(field.write(options)); }, kind);
  }
};

constexpr auto kFields = std::to_array<Field>({
    {"size", NumberField{&Options::size}, false},
    {"pieces", NumberField{&Options::pieces}, false},
    {"directions", NumberField{&Options::directions}, false},
    {"players", NumberField{&Options::players}},
    {"first", FirstField{}},
    {"teams", FlagField{&Options::teams}},
    {"backward", FlagField{&Options::backward}, false},
    {"forced_jump", FlagField{&Options::forced_jump}, false},
    {"vacate", NumberField{&Options::vacate}},
    {"win", WinField{}},
    {"lock_goal", FlagField{&Options::lock_goal}},
    {"leave_first", FlagField{&Options::leave_first}, false},
    {"play_on", FlagField{&Options::play_on}},
    {"max_moves", NumberField{&Options::max_moves}},
});

Variant find_preset(std::string_view name) {
  if (name == kAlias.first) name = kAlias.second;
  for (const auto& [preset, options] : kPresets)
    if (preset == name) return {std::string(preset), options};
  if (name.empty() || name.find('=') != std::string_view::npos)
    throw VariantError("a variant is the name of a preset, with a comma before each option, as in halma,vacate=40");
  std::vector<std::string> known = preset_names();
  known.emplace_back(kAlias.first);
  const std::string_view meant = name.ends_with("-2p") ? name.substr(0, name.size() - 3) : name;  // two is the default
  throw VariantError("unknown variant " + text::quote(name) + "; did you mean " + text::nearest(meant, known) + "?");
}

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
  if (options.star && !field.on_star) throw VariantError("the option " + name + " does not apply on the star");
  std::visit(
      [&](const auto& kind) {
        if (kind.read(value, options)) return;
        const std::string expected(kind.kExpected);
        if (value.empty()) throw VariantError(name + " has no value: write " + name + "= and then " + expected);
        if (value.find('=') != std::string_view::npos)
          throw VariantError("a comma is missing between the options in " +
                             text::quote(name + "=" + std::string(value)));
        if (std::holds_alternative<NumberField>(field.kind) && text::whole_number(value))
          throw VariantError(name + " is out of range: " + text::quote(value));
        throw VariantError(name + " has to be " + expected + ", not " + text::quote(value));
      },
      field.kind);
}

}  // namespace

std::vector<std::string> preset_names() {
  std::vector<std::string> names;
  names.reserve(kPresets.size());
  for (const auto& [name, options] : kPresets) names.emplace_back(name);
  return names;
}

Variant Variant::parse(std::string_view text) {
  const std::string plain = text::plain(text);
  const std::vector<std::string_view> parts = text::split(plain, ',');
  Variant variant = find_preset(text::trim(parts[0]));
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
  return variant;
}

std::string Variant::text() const {
  const Options base = find_preset(preset).options;
  std::string result = preset;
  for (const Field& field : kFields) {
    const std::string value = field.write(options);
    if (value != field.write(base)) result.append(",").append(field.name).append("=").append(value);
  }
  return result;
}

std::string Variant::canonical_text() const {
  return Variant{options.star ? "chinese-checkers" : "halma", options}.text();
}

}  // namespace halma
