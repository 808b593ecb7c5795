#include "describe/json.hpp"

#include <cmath>

namespace halma::describe {

std::string decimal(double number, int places) {
  long long unit = 1;
  for (int place = 0; place < places; ++place) unit *= 10;
  const long long units = std::llround(std::abs(number) * static_cast<double>(unit));
  std::string text = std::to_string(units / unit) + '.' + std::to_string(unit + units % unit).substr(1);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return number < 0 && units > 0 ? '-' + text : text;
}

Json::Json(std::string_view text) : text_(1, '"') {
  constexpr std::string_view kDigits = "0123456789abcdef";
  for (const char byte : text) {
    if (static_cast<unsigned char>(byte) < ' ' || byte == '"' || byte == '\\')
      text_ += {'\\', 'u', '0', '0', kDigits[byte / 16], kDigits[byte % 16]};
    else
      text_ += byte;
  }
  text_ += '"';
}

Json Json::empty(std::string_view brackets) {
  Json made;
  made.text_ = brackets;
  return made;
}

Json& Json::append(std::string_view item) {
  const char closer = text_.back();
  text_.pop_back();
  if (text_.size() > 1) text_ += ',';
  text_.append(item) += closer;
  return *this;
}

Json& Json::set(std::string_view name, const Json& value) {
  append(Json(name).text_).text_.back() = ':';
  text_.append(value.text_) += '}';
  return *this;
}

}  // namespace halma::describe
