// write_snapshot DATASET SOURCE: the build's step that turns a dataset into `shipped_snapshot`.
#include <fmt/format.h>

#include <exception>
#include <span>

#include "results/compare/standing.hpp"
#include "results/files.hpp"
#include "results/sharing/layout.hpp"

int main(int argc, char** argv) try {
  using namespace flopsmith;
  const std::span words(argv, static_cast<std::size_t>(argc));
  if (words.size() != 3) throw std::runtime_error("it takes a dataset and a source file to write");
  const compare::Snapshot snapshot = compare::snapshot_of(sharing::list_dataset(words[1]).runs);
  for (const std::string& why : snapshot.unread) fmt::print(stderr, "Left out of the snapshot: {}\n", why);

  // Every byte is escaped, so submitted text cannot become code.
  std::string literal;
  for (const char byte : snapshot.text) literal += fmt::format("\\{:o}", static_cast<unsigned char>(byte));
  replace_file(words[2], fmt::format("#include <string_view>\n"
                                     "namespace flopsmith::compare {{\n"
                                     "std::string_view shipped_snapshot() {{ return {{\"{}\", {}}}; }}\n"
                                     "}}\n",
                                     literal, snapshot.text.size()));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "write_snapshot: %s\n", error.what());
  return 1;
}
