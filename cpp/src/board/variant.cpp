#include "halma/variant.hpp"

#include <algorithm>
#include <array>
#include <bit>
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

struct SizeField {
  std::string_view expected = "a whole number, or files by ranks as in 5x12";

  static bool read(std::string_view value, Options& options) {
    const std::vector<std::string_view> sides = text::split(value, 'x');
    if (sides.size() > 2 || !NumberField{&Options::files}.read(text::trim(sides.front()), options) ||
        !NumberField{&Options::size}.read(text::trim(sides.back()), options))
      return false;
    if (options.files == 0) options.size = 0;  // for Rules to refuse, since no files stands for a square board
    if (options.files == options.size) options.files = 0;
    return true;
  }
  static std::string write(const Options& options) {
    return (options.files == 0 ? "" : std::to_string(options.files) + "x") + std::to_string(options.size);
  }
};

struct PointField {
  std::string_view expected = "2, 3 or 4";

  static bool read(std::string_view value, Options& options) {
    const std::int64_t rows = text::whole_number(value).value_or(0);
    if (rows < 2 || rows > 4) return false;
    options.size = 4 * static_cast<int>(rows) + 1;
    options.pieces = triangle_size(options.point());
    return true;
  }
  static std::string write(const Options& options) { return std::to_string(options.point()); }
};

// `players` and `homes` are a pair like `pieces` and `camp`.
struct PlayersField {
  static constexpr NumberField kNumber{&Options::players};
  std::string_view expected = kWholeNumber;

  static bool read(std::string_view value, Options& options) {
    options.homes = 0;
    return kNumber.read(value, options);
  }
  static std::string write(const Options& options) { return options.homes == 0 ? kNumber.write(options) : ""; }
};

struct HomesField {
  std::string_view expected = "the seats' points in rising order, from 0 to at most 5, such as 0-2";

  static bool read(std::string_view value, Options& options) {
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
  static std::string write(const Options& options) {
    std::vector<std::string> points;
    for (int point = 0; point < kMaxSeats; ++point)
      if ((options.homes >> point & 1) != 0) points.push_back(std::to_string(point));
    return text::join(points, "-");
  }
};

enum class Boards : std::uint8_t { kAll, kRectangles, kStars };

struct Field {
  std::string_view name;
  std::variant<NumberField, FlagField, FirstField, ChoiceField<Win>, ChoiceField<Hops>, PiecesField, CampField,
               SizeField, PointField, PlayersField, HomesField>
      kind;
  Boards boards = Boards::kAll;

  bool applies(const Options& options) const { return boards != (options.star ? Boards::kRectangles : Boards::kStars); }
  std::string write(const Options& options) const {
    return std::visit([&](const auto& field) { return std::string(field.write(options)); }, kind);
  }
};

constexpr auto kFields = std::to_array<Field>({
    {"size", SizeField{}, Boards::kRectangles},
    {"point", PointField{}, Boards::kStars},
    {"pieces", PiecesField{}},
    {"camp", CampField{}, Boards::kRectangles},
    {"directions", NumberField{&Options::directions}, Boards::kRectangles},
    {"players", PlayersField{}},
    {"homes", HomesField{}, Boards::kStars},
    {"first", FirstField{}},
    {"teams", FlagField{&Options::teams}},
    {"backward", FlagField{&Options::backward}, Boards::kRectangles},
    {"forced_jump", FlagField{&Options::forced_jump}, Boards::kRectangles},
    {"vacate", NumberField{&Options::vacate}},
    {"win", ChoiceField<Win>{"all or filled", &Options::win, {"all", "filled"}}},
    {"lock_goal", FlagField{&Options::lock_goal}},
    {"leave_first", FlagField{&Options::leave_first}, Boards::kRectangles},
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
OptionValue value_of(const PlayersField& /*field*/, const Options& options) { return options.players; }
OptionValue value_of(const PointField& /*field*/, const Options& options) { return options.point(); }
OptionValue value_of(const SizeField& /*field*/, const Options& options) {
  return options.files == 0 ? OptionValue(options.size) : SizeField::write(options);
}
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
  if (!field.applies(options))
    throw VariantError("the option " + name + (options.star ? " does not apply" : " applies only") + " on the star");
  std::visit(
      [&](const auto& kind) {
        if (kind.read(value, options)) return;
        const std::string expected(kind.expected);
        if (value.empty()) throw VariantError(name + " has no value: write " + name + "= and then " + expected);
        if (value.find('=') != std::string_view::npos)
          throw VariantError("a comma is missing between the options in " +
                             text::quote(name + "=" + std::string(value)));
        if (expected.starts_with(kWholeNumber) && text::whole_number(value))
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
  // What the text says so far, since one option can set another.
  Options said = find_preset(preset).options;
  std::string result = preset;
  for (const Field& field : kFields) {
    const std::string value = field.write(options);
    if (!field.applies(options) || value.empty() || value == field.write(said)) continue;
    result.append(",").append(field.name).append("=").append(value);
    std::visit([&](const auto& kind) { kind.read(value, said); }, field.kind);
  }
  return result;
}

std::string Variant::canonical_text() const {
  return Variant{options.star ? "chinese-checkers" : "halma", options}.text();
}

}  // namespace halma
