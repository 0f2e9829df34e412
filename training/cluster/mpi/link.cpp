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
  for (std::chrono::microseconds nap(10); !is_done(); nap = std::min(2 * nap, kLongestNap)) {
    std::this_thread::sleep_for(nap);
  }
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
    if (bytes.size() > INT_MAX) {
      throw std::runtime_error("a message between ranks is over 2 GB; lower selfplay.games");
    }
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Isend(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, rank, kTag, MPI_COMM_WORLD,
              &request);
    sleep_until([&] {
      int is_sent = 0;
      MPI_Request_get_status(request, &is_sent, MPI_STATUS_IGNORE);
      return is_sent != 0;
    });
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

  void close() override { MPI_Finalize(); }

 private:
  Share share_;
};

}  // namespace
}  // namespace orbital

extern "C" const orbital::MakeLink orbital_link = []() -> std::unique_ptr<orbital::Link> {
  return std::make_unique<orbital::MpiLink>();
};
