#include "core/support/parallel.hpp"

#include <algorithm>
#include <cstdlib>
#include <future>

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "core/support/call.hpp"
#include "core/support/machine.hpp"

namespace orbital {
namespace {

/// ThreadSanitizer cannot see how a prebuilt oneTBB orders its threads, so it gets plain ones.
constexpr bool kSanitizesThreads = ORBITAL_SANITIZES_THREADS != 0;

/// Each thread count keeps its arena, because TBB's workers are slow to join a new one.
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

// oneTBB itself heeds a quota only from 2022.3 on.
int available_threads() {
  static const int threads =
      std::min(tbb::info::default_concurrency(), cpu_quota().value_or(INT32_MAX));
  return threads;
}

void keep_libraries_single_threaded() {
  for (const char* variable : {"OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"}) {
    ::setenv(variable, "1", 1);
  }
}

void run_workers(int count, const std::function<void(int worker)>& work,
                 const std::function<void()>& cancel) {
  const auto guarded = [&, call = Call::current()](int worker) {
    const Call::Scope scope(call);
    try {
      throw_if_cancelled();
      work(worker);
    } catch (...) {
      cancel();
      throw;
    }
  };
  if (count <= 1) return guarded(0);
  if constexpr (kSanitizesThreads) {
    std::vector<std::future<void>> workers(count);
    for (int i = 0; i < count; ++i) workers[i] = std::async(std::launch::async, guarded, i);
    for (std::future<void>& worker : workers) worker.get();
    return;
  }
  arena_for(count).execute(
      [&] { tbb::parallel_for(0, count, guarded, tbb::simple_partitioner()); });
}

void run_jobs(std::int64_t count, int threads,
              const std::function<void(std::int64_t job, int worker)>& work) {
  JobCounter jobs(count);
  const auto take_jobs = [&](int worker) {
    while (const auto job = jobs.next()) {
      throw_if_cancelled();
      work(*job, worker);
    }
  };
  run_workers(static_cast<int>(std::min<std::int64_t>(threads, count)), take_jobs,
              [&] { jobs.cancel(); });
}

}  // namespace orbital
