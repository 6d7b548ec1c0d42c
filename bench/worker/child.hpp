#pragma once

#include <memory>
#include <string>
#include <vector>

namespace flopsmith {

/// A program's path, then its arguments.
using CommandWords = std::vector<std::string>;

/// The hidden command that makes `bench` a worker.
inline constexpr const char* worker_word = "worker";

/// This executable, as a worker.
CommandWords own_worker_command();

/// A process in a group of its own, so that Ctrl-C passes it by and whatever it starts dies with it.
class Child {
 public:
  /// `input` becomes its standard input, and `output` its standard output and standard error.
  Child(const CommandWords& command, int input, int output);
  ~Child();

  /// Kills it unless it has ended, and says how it ended, such as "exited with status 1".
  std::string end();

 private:
  struct Handles;
  std::unique_ptr<Handles> handles_;
};

}  // namespace flopsmith
