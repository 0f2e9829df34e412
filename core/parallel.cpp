#include "core/parallel.hpp"

#include <algorithm>
#include <exception>

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace orbital {
namespace {

/// One arena for each thread count: TBB's workers are slow to join a new one.
tbb::task_arena& arena_for(int threads) {
  struct Arenas {
    std::mutex mutex;
    std::optional<tbb::global_control> limit;
    std::map<int, tbb::task_arena> by_threads;
  };
  static Arenas arenas;
  const std::scoped_lock lock(arenas.mutex);
  constexpr auto kLimit = tbb::global_control::max_allowed_parallelism;
  if (threads > static_cast<int>(tbb::global_control::active_value(kLimit))) {
    arenas.limit.emplace(kLimit, threads);
  }
  return arenas.by_threads.try_emplace(threads, threads).first->second;
}

}  // namespace

int available_threads() { return tbb::info::default_concurrency(); }

void run_workers(int count, const std::function<void(int worker)>& work) {
  if (count <= 1) {
    work(0);
    return;
  }
  arena_for(count).execute([&] { tbb::parallel_for(0, count, work, tbb::simple_partitioner()); });
}

void run_jobs(std::int64_t count, int threads,
              const std::function<void(std::int64_t job, int worker)>& work) {
  JobCounter jobs(count);
  run_workers(static_cast<int>(std::min<std::int64_t>(threads, count)), [&](int worker) {
    try {
      while (const auto job = jobs.next()) work(*job, worker);
    } catch (...) {
      jobs.cancel();
      throw;
    }
  });
}

}  // namespace orbital
