#pragma once

#include <map>
#include <set>

#include "record/numbering.hpp"
#include "record/tokens.hpp"
#include "record/tree_builder.hpp"
#include "record/variant_choice.hpp"

namespace halma::record {

// Something that a file says, and the line on which it does.
struct Claim {
  int line = 0;
  std::string text;
};

// One game while it is being read. Its calls throw Error.
class Draft {
 public:
  Draft(VariantChoice& variants, SharedRules named) : variants_(&variants), named_(std::move(named)) {}

  bool is_empty() const { return !tree_ && !named_ && reserved_.empty() && tags_.empty(); }
  bool has_begun() const { return tree_.has_value(); }
  bool has_moves() const { return tree_ && !tree_->game().moves().empty(); }
  bool has_tags() const { return !tag_names_.empty(); }
  std::size_t count_tags() const { return tag_names_.size(); }
  bool has_tag(const std::string& name) const { return reserved_.contains(lower(name)) || tag_names_.contains(name); }
  // Whether it lacks the Format tag, so that another program or a person has written it.
  bool is_foreign() const { return !reserved_.contains("format"); }
  const std::string& first_tag() const { return first_tag_; }
  bool has_fen() const { return reserved_.contains("fen"); }
  bool has_comments() const { return preface_.has_value(); }
  int depth() const { return tree_ ? tree_->depth() : 0; }
  const std::optional<Claim>& ending() const { return ending_; }

  // Later faults in the game as a whole are put down to this line.
  void reach(int line) { last_line_ = line; }
  void name_variant(SharedRules rules);
  void add_tag(const std::string& name, std::string value);
  void set_fen(std::string_view fen) { reserved_["fen"] = {last_line_, std::string(fen)}; }
  void add_comment(std::string_view text);
  void add_glyph(std::string_view glyph);
  void assume(const std::string& assumption);
  // Made at the first move, once the tags are known.
  TreeBuilder& tree();
  void play(std::string_view move);
  void end_with(std::string_view points);
  // Whether a move with this number begins another list, for which it has to be legal in the first position.
  bool is_followed_by_list(std::int64_t number, const Token& move, bool after_blank_line);
  // For that list: the same variant and first position.
  Draft sequel() const;
  LoadedRecord finish() &&;

 private:
  Claim reserved(const std::string& key) const;
  Claim points() const;
  void check_bare_comments();

  VariantChoice* variants_;
  SharedRules named_;
  Tags tags_;
  std::set<std::string> tag_names_;
  std::string first_tag_;
  std::map<std::string, Claim> reserved_;  // by name, in lower case
  std::optional<std::string> preface_;
  std::size_t heading_size_ = 0;  // of the part of it that stands above the last tag or variant line
  std::optional<TreeBuilder> tree_;
  std::optional<Claim> ending_;
  std::vector<std::string> assumptions_;
  Numbering numbering_;
  bool variant_assumed_ = false;
  int last_line_ = 0;
};

}  // namespace halma::record
