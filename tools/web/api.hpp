#pragma once

#include <mutex>
#include <optional>
#include <set>

#include "core/support/json.hpp"
#include "tools/web/catalogue.hpp"

namespace orbital {

/// The page's questions and their answers, with nothing of HTTP: see docs/browser.md. Any threads
/// may ask at once, and a bad request is an InputError.
class Api {
 public:
  /// A search uses `resources.copies` threads.
  Api(Catalogue catalogue, Resources resources, std::uint64_t seed);

  Json catalogue(const Json& request);
  Json position(const Json& request);
  Json analysis(const Json& request);
  /// The page of a listed run, if it has one.
  std::optional<std::string> report(const std::string& run) const;

 private:
  const Game& game_of(const Json& request);

  Catalogue catalogue_;
  Resources resources_;
  std::mutex games_mutex_;
  std::set<std::string> games_seen_;
  /// One search runs at a time, so `--threads` and `--memory` bound the server.
  std::mutex search_mutex_;
  Random random_;
};

}  // namespace orbital
