#pragma once

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <string>

namespace flopsmith::faults {

/// Appends a line to the log, which all processes of a run share.
inline void log(const std::string& kind, const std::string& detail) {
  const char* path = std::getenv("FLOPSMITH_FAULT_LOG");
  if (path == nullptr) return;
  const std::string line = kind + ' ' + detail + '\n';
  const int file = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
  if (write(file, line.data(), line.size()) < 0) std::abort();
  close(file);
}

/// A real fault, because LLVM's handler swallows a SIGSEGV that is only sent. With the signal blocked it
/// ends the process at once, so no sanitizer reports it.
[[noreturn]] inline void crash() {
  const rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, nullptr);
  *static_cast<volatile char*>(mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) = 1;
  std::abort();
}

[[noreturn]] inline void hang() {
  for (;;) pause();
}

}  // namespace flopsmith::faults
