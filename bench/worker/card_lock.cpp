#include "bench/worker/card_lock.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/stat.h>

#include <algorithm>
#include <boost/crc.hpp>
#include <cstdlib>
#include <optional>
#include <set>

#include "bench/runtime/opencl/drivers.hpp"
#include "bench/runtime/other_work.hpp"
#include "bench/worker/plan.hpp"
#include "bench/worker/processor_use.hpp"
#include "bench/worker/stop_signals.hpp"

// All runs share one empty file, and lock a byte of it for each core or card.
namespace flopsmith {
namespace {

[[noreturn]] void fail() { throw std::system_error(errno, std::generic_category()); }

std::string lock_path() {
  // Not TMPDIR, which differs between users and between a cluster's jobs.
  const char* folder = std::getenv("FLOPSMITH_LOCK_DIR");
  return std::string(folder == nullptr || *folder == '\0' ? "/tmp" : folder) + "/flopsmith.lock";
}

/// Anyone may have put anything there, so no link is followed, and nothing is written.
Descriptor open_shared(const std::string& path) {
  constexpr int flags = O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC;
  Descriptor file(open(path.c_str(), flags | O_CREAT | O_EXCL, 0666));
  if (file.number() >= 0) {
    fchmod(file.number(), 0666);  // Whatever the umask.
  } else if (errno == EEXIST) {
    file = Descriptor(open(path.c_str(), flags));  // In /tmp, O_CREAT is refused on another user's file.
  }
  if (file.number() < 0) fail();
  return file;
}

/// Each name that the card has, since another run may know it through another runtime, or by another index.
std::set<off_t> bytes_of(const Card& card) {
  std::set<off_t> bytes;
  const auto add = [&bytes](const std::string& mark) {
    constexpr off_t past_the_cores = 1 << 20;
    boost::crc_32_type crc;
    crc.process_bytes(mark.data(), mark.size());
    if (!mark.empty()) bytes.insert(past_the_cores + crc.checksum());
  };
  const std::vector<DeviceInfo> devices = devices_of(card);
  for (const DeviceInfo& device : devices) {
    if (device.type == DeviceType::cpu) {
      for (const int core : own_processors()) bytes.insert(core);
    } else if (device.uuid.empty() && device.pci_address.empty()) {
      add(device.name + opencl::position_on_platform(device));
    } else {
      add(device.uuid);
      if (std::ranges::none_of(devices, is_partition)) add(device.pci_address);
    }
  }
  return bytes;
}

/// Takes all the bytes or none, so that two runs cannot wait for each other. Returns a process that holds
/// one, which is 0 if it is out of our sight.
std::optional<pid_t> try_to_take(const Descriptor& file, const std::set<off_t>& bytes) {
  for (const off_t byte : bytes) {
    struct flock wanted {
      .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1
    };
    if (fcntl(file.number(), F_SETLK, &wanted) == 0) continue;
    if (errno != EAGAIN && errno != EACCES) fail();
    fcntl(file.number(), F_GETLK, &wanted);
    struct flock everything {
      .l_type = F_UNLCK, .l_whence = SEEK_SET
    };
    fcntl(file.number(), F_SETLK, &everything);
    return wanted.l_pid;
  }
  return std::nullopt;
}

}  // namespace

CardLock::CardLock(const Card& card, const std::function<void(const std::string&)>& tell) {
  const std::set<off_t> bytes = bytes_of(card);
  const std::string& name = card.selected.at(0).name;
  try {
    file_ = open_shared(lock_path());
    for (bool told = false; const auto holder = try_to_take(file_, bytes); told = true) {
      if (!told) {
        tell(fmt::format("Waiting for another run{} to finish with {}",
                         *holder > 0 ? fmt::format(" (process {})", *holder) : "", name));
      }
      pollfd stop{.fd = StopSignals::descriptor(), .events = POLLIN};
      poll(&stop, 1, 100);
      StopSignals::throw_if_stopped();
    }
  } catch (const std::system_error& error) {
    tell(fmt::format("Other runs may measure {} at the same time: cannot lock {}: {}", name, lock_path(),
                     error.code().message()));
  }
}

}  // namespace flopsmith
