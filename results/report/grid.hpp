#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace flopsmith::report {

constexpr std::size_t page_width = 100;

/// Text wrapped to the page, after `lead`.
std::string paragraph(std::string_view lead, std::string_view text);

/// A table in plain text. A column with no cell is left out. What is too wide for the page continues in a
/// further table, which repeats the key columns and keeps each group of columns together.
class Grid {
 public:
  enum class Align { left, right };

  /// A column that names the lines. Key columns are added first.
  std::size_t add_key(std::string_view heading);
  /// Neighbouring columns of one `group` share it as a title.
  std::size_t add_column(std::string_view group, std::string_view heading, Align align = Align::right);

  void set(std::size_t line, std::size_t column, std::string_view text);
  /// Free text for the end of a line, or for below it when there is no room.
  void set_remark(std::size_t line, std::string_view text);

  std::string text() const;

 private:
  struct Column {
    std::string group;
    std::string heading;
    Align align = Align::left;
    std::size_t width = 0;
    std::map<std::size_t, std::string> cells;  ///< By line.
  };
  struct Group {
    std::string_view title;
    std::vector<const Column*> columns;
    std::size_t columns_width() const;
    std::size_t width() const;
  };

  std::vector<Group> groups() const;
  std::string block(const std::vector<Group>& groups) const;

  std::vector<Column> columns_;
  std::size_t keys_ = 0;
  std::map<std::size_t, std::string> remarks_;
};

}  // namespace flopsmith::report
