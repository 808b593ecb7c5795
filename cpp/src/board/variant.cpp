#include "halma/variant.hpp"

#include <algorithm>
#include <array>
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

// Each kind of option reads and writes its own value. `read` says whether it understood; Rules checks the ranges.
struct NumberField {
  int Options::* member;
  std::string_view expected = kWholeNumber;

  bool read(std::string_view value, Options& options) const {
    const auto number = text::whole_number(value);
    if (!number || !std::in_range<int>(*number)) return false;
    options.*member = static_cast<int>(*number);
    return true;
  }
  std::string write(const Options& options) const { return std::to_string(options.*member); }
};

struct FlagField {
  bool Options::* member;
  std::string_view expected = "true or false";

  bool read(std::string_view value, Options& options) const {
    options.*member = value == "true" || value == "yes" || value == "on" || value == "1";
    return options.*member || value == "false" || value == "no" || value == "off" || value == "0";
  }
  std::string_view write(const Options& options) const { return options.*member ? "true" : "false"; }
};

struct FirstField {
  std::string_view expected = "a seat's letter";

  static bool read(std::string_view value, Options& options) {
    if (value.size() != 1 || !text::is_lower(value[0])) return false;
    options.first = value[0] - 'a';
    return true;
  }
  static std::string write(const Options& options) { return {seat_letter(options.first)}; }
};

// An option with two named values.
template <typename Choice>
struct ChoiceField {
  std::string_view expected;
  Choice Options::* member;
  std::array<std::string_view, 2> names;

  bool read(std::string_view value, Options& options) const {
    options.*member = static_cast<Choice>(value == names[1]);
    return value == names[0] || value == names[1];
  }
  std::string_view write(const Options& options) const { return names[static_cast<std::size_t>(options.*member)]; }
};

// `pieces` and `camp` are two ways to say one thing. The one that is not in use writes nothing.
struct PiecesField {
  static constexpr NumberField kNumber{&Options::pieces};
  std::string_view expected = kWholeNumber;

  static bool read(std::string_view value, Options& options) {
    options.camp = {};
    return kNumber.read(value, options);
  }
  static std::string write(const Options& options) { return options.camp == Camp{} ? kNumber.write(options) : ""; }
};

struct CampField {
  std::string_view expected = "the widths of its ranks, such as 4-4-3";

  static bool read(std::string_view value, Options& options) {
    const auto camp = read_camp(value);
    if (camp) set_camp(options, *camp);
    return camp.has_value();
  }
  static std::string write(const Options& options) { return camp_text(options.camp); }
};

struct Field {
  std::string_view name;
  std::variant<NumberField, FlagField, FirstField, ChoiceField<Win>, ChoiceField<Hops>, PiecesField, CampField> kind;
  bool on_star = true;

  std::string write(const Options& options) const {
    return std::visit([&](const auto& field) { return std::string(field.write(options)); }, kind);
  }
};

constexpr auto kFields = std::to_array<Field>({
    {"size", NumberField{&Options::size}, false},
    {"pieces", PiecesField{}},
    {"camp", CampField{}, false},
    {"directions", NumberField{&Options::directions}, false},
    {"players", NumberField{&Options::players}},
    {"first", FirstField{}},
    {"teams", FlagField{&Options::teams}},
    {"backward", FlagField{&Options::backward}, false},
    {"forced_jump", FlagField{&Options::forced_jump}, false},
    {"vacate", NumberField{&Options::vacate}},
    {"win", ChoiceField<Win>{"all or filled", &Options::win, {"all", "filled"}}},
    {"lock_goal", FlagField{&Options::lock_goal}},
    {"leave_first", FlagField{&Options::leave_first}, false},
    {"hops", ChoiceField<Hops>{"short or long", &Options::hops, {"short", "long"}}},
    {"own_points", FlagField{&Options::own_points}},
    {"equal_moves", FlagField{&Options::equal_moves}},
    {"count_at_limit", FlagField{&Options::count_at_limit}},
    {"play_on", FlagField{&Options::play_on}},
    {"max_moves", NumberField{&Options::max_moves}},
});

OptionValue value_of(const NumberField& field, const Options& options) { return options.*field.member; }
OptionValue value_of(const FlagField& field, const Options& options) { return options.*field.member; }
OptionValue value_of(const PiecesField& /*field*/, const Options& options) { return options.pieces; }
OptionValue value_of(const auto& field, const Options& options) { return std::string(field.write(options)); }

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
        const std::string expected(kind.expected);
        if (value.empty()) throw VariantError(name + " has no value: write " + name + "= and then " + expected);
        if (value.find('=') != std::string_view::npos)
          throw VariantError("a comma is missing between the options in " +
                             text::quote(name + "=" + std::string(value)));
        if (expected == kWholeNumber && text::whole_number(value))
          throw VariantError(name + " is out of range: " + text::quote(value));
        throw VariantError(name + " has to be " + expected + ", not " + text::quote(value));
      },
      field.kind);
}

}  // namespace

std::vector<std::pair<std::string_view, OptionValue>> option_values(const Options& options) {
  std::vector<std::pair<std::string_view, OptionValue>> values;
  values.reserve(kFields.size());
  for (const Field& field : kFields)
    values.emplace_back(field.name, std::visit([&](const auto& kind) { return value_of(kind, options); }, field.kind));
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
  const Options& base = find_preset(preset).options;
  std::string result = preset;
  for (const Field& field : kFields) {
    const std::string value = field.write(options);
    if (!value.empty() && value != field.write(base)) result.append(",").append(field.name).append("=").append(value);
  }
  return result;
}

std::string Variant::canonical_text() const {
  return Variant{options.star ? "chinese-checkers" : "halma", options}.text();
}

}  // namespace halma
