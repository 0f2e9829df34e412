#include <algorithm>
#include <mutex>
#include <utility>
#include <vector>

#include "core/support/files.hpp"
#include "core/support/spin_lock.hpp"
#include "core/support/zeroed_array.hpp"
#include "search/mcts/evaluators.hpp"

namespace orbital {
namespace {

template <class Item>
std::string_view as_bytes(std::span<const Item> items) {
  return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

class Cache {
 public:
  explicit Cache(std::size_t max_bytes)
      : entries_(std::max<std::size_t>(1, max_bytes / sizeof(Entry))) {}

  /// A key is never 0, which marks an empty entry.
  static std::uint64_t key_of(const Query& query) {
    if (query.legal.size() > kMostPriors) return 1;  // This key is never looked up.
    const std::uint64_t actions =
        checksum(as_bytes<Action>({query.legal.begin(), query.legal.end()}));
    return checksum(as_bytes(query.input.words()), actions) | 1;
  }

  void prefetch(std::uint64_t key) { __builtin_prefetch(&entry_for(key)); }

  bool answer(std::uint64_t key, Query& query) {
    if (query.legal.size() > kMostPriors) return false;
    Entry& entry = entry_for(key);
    const std::scoped_lock lock(entry.lock);
    if (entry.key != key) return false;
    query.wdl = entry.wdl;
    query.margin = entry.margin;
    std::copy_n(entry.priors.begin(), query.legal.size(), query.priors.begin());
    return true;
  }

  void store(std::uint64_t key, const Query& query) {
    if (query.legal.size() > kMostPriors) return;
    Entry& entry = entry_for(key);
    const std::scoped_lock lock(entry.lock);
    entry.key = key;
    entry.wdl = query.wdl;
    entry.margin = query.margin;
    std::copy_n(query.priors.begin(), query.legal.size(), entry.priors.begin());
  }

 private:
  /// An entry fits in two cache lines. Positions with more steps seldom recur, and are not stored.
  static constexpr int kMostPriors = 25;

  struct Entry {
    std::uint64_t key;
    SpinLock lock;
    MoverWdl wdl;
    float margin;
    std::array<float, kMostPriors> priors;
  };

  Entry& entry_for(std::uint64_t key) { return entries_[(key >> 1) % entries_.size()]; }

  ZeroedArray<Entry> entries_;
};

class CachedEvaluator final : public Evaluator {
 public:
  CachedEvaluator(std::unique_ptr<Evaluator> inner, std::shared_ptr<Cache> cache)
      : inner_(std::move(inner)), cache_(std::move(cache)) {}

  void evaluate(std::span<Query* const> queries) override {
    keys_.clear();
    for (const Query* query : queries) cache_->prefetch(keys_.emplace_back(Cache::key_of(*query)));
    missed_.clear();
    for (std::size_t i = 0; i < queries.size(); ++i) {
      if (cache_->answer(keys_[i], *queries[i])) continue;
      keys_[missed_.size()] = keys_[i];
      missed_.push_back(queries[i]);
    }
    if (!missed_.empty()) inner_->evaluate(missed_);
    for (std::size_t i = 0; i < missed_.size(); ++i) cache_->store(keys_[i], *missed_[i]);
  }
  Batching batching() const override { return inner_->batching(); }
  bool recall(Query& query) override { return cache_->answer(Cache::key_of(query), query); }

 private:
  std::unique_ptr<Evaluator> inner_;
  std::shared_ptr<Cache> cache_;
  std::vector<Query*> missed_;
  std::vector<std::uint64_t> keys_;
};

}  // namespace

EvaluatorFactory with_cache(EvaluatorFactory inner, std::size_t max_bytes) {
  return [inner = std::move(inner), cache = std::make_shared<Cache>(max_bytes)] {
    return std::make_unique<CachedEvaluator>(inner(), cache);
  };
}

}  // namespace orbital
