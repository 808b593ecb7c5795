// Writes JSON. A library would also parse it, and be a large part of the WebAssembly module.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace halma::describe {

// Rounded to so many places, without zeros at the end. The standard library's own needs 100 kB of tables.
std::string decimal(double number, int places);

// The text of one value, which by default is null.
class Json {
 public:
  Json() = default;
  // NOLINTBEGIN(misc-explicit-constructor): each of these types is a JSON value
  Json(std::same_as<bool> auto flag) : text_(flag ? "true" : "false") {}
  Json(int number) : text_(std::to_string(number)) {}
  Json(std::uint64_t count) : text_(std::to_string(count)) {}
  Json(double number) : text_(decimal(number, 6)) {}
  Json(std::string_view text);
  Json(const std::string& text) : Json(std::string_view(text)) {}
  template <typename T>
  Json(const std::optional<T>& value) : Json(value ? Json(*value) : Json()) {}
  // NOLINTEND(misc-explicit-constructor)

  template <typename Values, typename Convert = std::identity>
  static Json list(const Values& values, Convert convert = {}) {
    Json made = empty("[]");
    for (const auto& value : values) made.append(Json(convert(value)).text_);
    return made;
  }

  // Of the values for 0, 1, 2...
  template <typename Convert>
  static Json list_of(int count, Convert convert) {
    Json made = empty("[]");
    for (int index = 0; index < count; ++index) made.append(Json(convert(index)).text_);
    return made;
  }

  static Json object() { return empty("{}"); }
  Json& set(std::string_view name, const Json& value);
  const std::string& text() const { return text_; }

 private:
  static Json empty(std::string_view brackets);
  Json& append(std::string_view item);

  std::string text_ = "null";
};

}  // namespace halma::describe
