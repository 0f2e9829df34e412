#include "training/cluster/link.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <climits>
#include <cstdlib>
#include <stdexcept>
#include <thread>

#include <mpi.h>

#include "core/support/input_error.hpp"

namespace orbital {
namespace {

constexpr int kTag = 0;

/// The flag stays set after a link is abandoned, as the other ranks are then still in its task.
std::atomic<bool> is_link_open = false;

/// MPI's own waits spin, and would take a core from whatever shares the machine.
template <class Done>
void sleep_until(Done is_done) {
  constexpr std::chrono::microseconds kLongestNap(1000);
  // A wait is overslept by an eighth at most, as ranks meet several times in each update.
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

/// Once all ranks have arrived, MPI's own waits are short, and quicker than sleeping.
void sleep_until_all_come(MPI_Comm ranks) {
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Ibarrier(ranks, &request);
  sleep_until([&] {
    int have_come = 0;
    MPI_Test(&request, &have_come, MPI_STATUS_IGNORE);
    return have_come != 0;
  });
}

bool is_finalized() {
  int finalized = 0;
  MPI_Finalized(&finalized);
  return finalized != 0;
}

/// MPI cannot start twice, so it lasts as long as the process. Finalizing waits for the other
/// ranks, while an exit without it ends the job.
void finalize_at_exit() {
  if (!is_link_open && !is_finalized()) MPI_Finalize();
}

/// A host such as mpi4py finalizes MPI even if a link is open, and would then wait for ever.
/// `MPI_Finalize` first deletes the attributes of `MPI_COMM_SELF`, so one of them serves as a hook.
void end_job_if_finalized_while_open() {
  const auto on_delete = [](MPI_Comm, int, void*, void*) {
    return is_link_open ? MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE) : MPI_SUCCESS;
  };
  int key = MPI_KEYVAL_INVALID;
  MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, on_delete, &key, nullptr);
  MPI_Comm_set_attr(MPI_COMM_SELF, key, nullptr);
}

/// Starts MPI, unless the host or an earlier link has. Each call from Python has a thread of its
/// own, so MPI must serve any thread.
void start_mpi() {
  if (is_finalized()) throw InputError("MPI has been finalized; train before MPI.Finalize()");
  int is_started = 0;
  int level = 0;
  MPI_Initialized(&is_started);
  if (is_started == 0) {
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &level);
    std::atexit(finalize_at_exit);
  }
  int is_main_thread = 0;
  MPI_Query_thread(&level);
  MPI_Is_thread_main(&is_main_thread);
  if (level < MPI_THREAD_SERIALIZED && is_main_thread == 0) {
    throw InputError(
        "MPI was started for one thread, but training runs on another; start it with "
        "MPI_THREAD_SERIALIZED or above");
  }
}

/// An error of MPI ends the job, so no call here needs its result checked.
class MpiLink final : public Link {
 public:
  MpiLink() {
    if (is_link_open) {
      throw InputError(
          "the ranks are still in an earlier training, which runs or has broken off; end this "
          "process, and the job resumes when it is started again");
    }
    start_mpi();
    is_link_open = true;
    end_job_if_finalized_while_open();
    // With a communicator of its own, no message of the host can be taken for one of Orbital's.
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Comm_idup(MPI_COMM_WORLD, &ranks_, &request);
    sleep_until_done(request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Comm_set_errhandler(ranks_, MPI_ERRORS_ARE_FATAL);
    MPI_Comm_rank(ranks_, &share_.rank);
    MPI_Comm_size(ranks_, &share_.ranks);
  }

  RankShare share() const override { return share_; }

  void send(int rank, std::string_view bytes) override {
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Isend(bytes.data(), length_of(bytes), MPI_BYTE, rank, kTag, ranks_, &request);
    sleep_until_done(request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
  }

  std::string receive(int rank) override {
    MPI_Status status{};
    sleep_until([&] {
      int has_message = 0;
      MPI_Iprobe(rank, kTag, ranks_, &has_message, &status);
      return has_message != 0;
    });
    int length = 0;
    MPI_Get_count(&status, MPI_BYTE, &length);
    std::string bytes(length, 0);
    MPI_Recv(bytes.data(), length, MPI_BYTE, rank, kTag, ranks_, MPI_STATUS_IGNORE);
    return bytes;
  }

  std::string broadcast(std::string bytes) override {
    int length = length_of(bytes);
    sleep_until_all_come(ranks_);
    MPI_Bcast(&length, 1, MPI_INT, 0, ranks_);
    bytes.resize(length);
    MPI_Bcast(bytes.data(), length, MPI_BYTE, 0, ranks_);
    return bytes;
  }

  void sum(std::span<std::int32_t> numbers) override {
    sleep_until_all_come(ranks_);
    MPI_Allreduce(MPI_IN_PLACE, numbers.data(), static_cast<int>(numbers.size()), MPI_INT32_T,
                  MPI_SUM, ranks_);
  }

  void close() override {
    MPI_Comm_free(&ranks_);
    is_link_open = false;
  }

 private:
  MPI_Comm ranks_ = MPI_COMM_NULL;
  RankShare share_;
};

}  // namespace
}  // namespace orbital

extern "C" const orbital::MakeLink orbital_link = []() -> std::unique_ptr<orbital::Link> {
  return std::make_unique<orbital::MpiLink>();
};
