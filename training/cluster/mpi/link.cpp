#include "training/cluster/link.hpp"

#include <algorithm>
#include <chrono>
#include <climits>
#include <stdexcept>
#include <thread>

#include <mpi.h>

namespace orbital {
namespace {

constexpr int kTag = 0;

/// MPI's own waits spin, and would take a core from whatever shares the machine.
template <class Done>
void sleep_until(Done is_done) {
  constexpr std::chrono::microseconds kLongestNap(1000);
  // A wait is overslept by an eighth at most, as ranks meet several times in a learner's step.
  for (std::chrono::microseconds nap(16); !is_done(); nap = std::min(nap * 9 / 8, kLongestNap)) {
    std::this_thread::sleep_for(nap);
  }
}

void sleep_until_done(MPI_Request request) {
  sleep_until([&] {
    int is_done = 0;
    MPI_Request_get_status(request, &is_done, MPI_STATUS_IGNORE);
    return is_done != 0;
  });
}

int length_of(std::string_view bytes) {
  if (bytes.size() > INT_MAX) {
    throw std::runtime_error("a message between ranks is over 2 GB; lower selfplay.games");
  }
  return static_cast<int>(bytes.size());
}

/// Once all are there, MPI's own waits are short, and quicker than naps.
void sleep_until_all_come() {
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Ibarrier(MPI_COMM_WORLD, &request);
  sleep_until([&] {
    int have_come = 0;
    MPI_Test(&request, &have_come, MPI_STATUS_IGNORE);
    return have_come != 0;
  });
}

/// MPI's default error handler ends the job, so no call here needs its result checked.
class MpiLink final : public Link {
 public:
  MpiLink() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &share_.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &share_.ranks);
  }

  Share share() const override { return share_; }

  void send(int rank, std::string_view bytes) override {
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Isend(bytes.data(), length_of(bytes), MPI_BYTE, rank, kTag, MPI_COMM_WORLD, &request);
    sleep_until_done(request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
  }

  std::string receive(int rank) override {
    MPI_Status status{};
    sleep_until([&] {
      int has_come = 0;
      MPI_Iprobe(rank, kTag, MPI_COMM_WORLD, &has_come, &status);
      return has_come != 0;
    });
    int length = 0;
    MPI_Get_count(&status, MPI_BYTE, &length);
    std::string bytes(length, 0);
    MPI_Recv(bytes.data(), length, MPI_BYTE, rank, kTag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return bytes;
  }

  std::string broadcast(std::string bytes) override {
    int length = length_of(bytes);
    sleep_until_all_come();
    MPI_Bcast(&length, 1, MPI_INT, 0, MPI_COMM_WORLD);
    bytes.resize(length);
    MPI_Bcast(bytes.data(), length, MPI_BYTE, 0, MPI_COMM_WORLD);
    return bytes;
  }

  void sum(std::span<std::int32_t> numbers) override {
    sleep_until_all_come();
    MPI_Allreduce(MPI_IN_PLACE, numbers.data(), static_cast<int>(numbers.size()), MPI_INT32_T,
                  MPI_SUM, MPI_COMM_WORLD);
  }

  void close() override { MPI_Finalize(); }

 private:
  Share share_;
};

}  // namespace
}  // namespace orbital

extern "C" const orbital::MakeLink orbital_link = []() -> std::unique_ptr<orbital::Link> {
  return std::make_unique<orbital::MpiLink>();
};
