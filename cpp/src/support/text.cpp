#include "support/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <numeric>
#include <utility>

namespace halma::text {
namespace {

constexpr std::size_t kLongestQuote = 40;

// What word processors and web pages put in the place of plain characters, in UTF-8.
constexpr auto kTypography = std::to_array<std::pair<std::string_view, char>>({
    {"\xE2\x80\x90", '-'},  // hyphen
    {"\xE2\x80\x91", '-'},  // non-breaking hyphen
    {"\xE2\x80\x92", '-'},  // figure dash
    {"\xE2\x80\x93", '-'},  // en dash
    {"\xE2\x80\x94", '-'},  // em dash
    {"\xE2\x80\x95", '-'},  // horizontal bar
    {"\xE2\x88\x92", '-'},  // minus
    {"\xE2\x86\x92", '-'},  // arrow
    {"\xC3\x97", 'x'},      // times
    {"\xC2\xA0", ' '},      // no-break space
    {"\xE2\x80\x89", ' '},  // thin space
    {"\xE2\x80\x8B", ' '},  // zero-width space
    {"\xE2\x80\xAF", ' '},  // narrow no-break space
    {"\xEF\xBB\xBF", ' '},  // byte order mark
});

bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }

char plain_ascii(char c) {
  if (c >= 'A' && c <= 'Z') return static_cast<char>(c - 'A' + 'a');
  return c >= '\t' && c <= '\r' ? ' ' : c;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char c : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (c == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string plain(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    char c = plain_ascii(text.front());
    std::size_t length = 1;
    if (!is_ascii(c)) {
      for (const auto& [fancy, simple] : kTypography)
        if (text.starts_with(fancy)) c = simple, length = fancy.size();
    }
    result += c;
    text.remove_prefix(length);
  }
  return std::string(trim(result));
}

std::string_view trim(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::vector<std::string_view> words(std::string_view text) {
  std::vector<std::string_view> parts = split(text, ' ');
  std::erase(parts, std::string_view());
  return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string result;
  for (const std::string& part : parts) result.append(&part == parts.data() ? "" : separator).append(part);
  return result;
}

std::optional<std::int64_t> whole_number(std::string_view text) {
  std::int64_t number = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (stop != text.data() + text.size() || error == std::errc::invalid_argument) return {};
  return error == std::errc::result_out_of_range ? std::numeric_limits<std::int64_t>::max() : number;
}

std::string quote(std::string_view text) {
  std::size_t length = std::min(text.size(), kLongestQuote);
  while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) --length;  // not inside a character
  std::string result = "'";
  for (const char c : text.substr(0, length)) result += is_ascii(c) && (c < ' ' || c == 0x7F) ? '?' : c;
  return result + (length < text.size() ? "...'" : "'");
}

std::string nearest(std::string_view text, const std::vector<std::string>& candidates) {
  text = text.substr(0, kLongestQuote);
  // A name that contains what was typed is nearer than its length suggests.
  const auto cost = [&](const std::string& candidate) {
    const bool contains = text.size() > 1 && candidate.find(text) != std::string::npos;
    return std::pair(!contains, edit_distance(text, candidate));
  };
  return *std::ranges::min_element(candidates, {}, cost);
}

}  // namespace halma::text
