#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>

#include "core/support/call.hpp"
#include "core/support/character_sets.hpp"
#include "core/support/json.hpp"
#include "tools/web/catalogue.hpp"
#include "training/players/analysts.hpp"

namespace orbital {

/// Answers the page's requests, and knows nothing of HTTP: see docs/browser.md. Several threads may
/// call it at once, and a bad request throws an InputError.
class Api {
 public:
  Api(Catalogue catalogue, Compute compute);

  Json catalogue(const Json& request);
  Json position(const Json& request);
  Json analysis(const Json& request) { return think(request, false); }
  Json review(const Json& request) { return think(request, true); }
  /// Counts a board of Go without its dead stones.
  Json count(const Json& request);
  /// The request's `text` holds the bytes of a file.
  Json open(const Json& request);
  Json save(const Json& request);
  /// Returns the page of a listed run, if it has one.
  std::optional<std::string> report(const std::string& run) const;

 private:
  const Game& game_of(const Json& request);
  PlayerSpec player_of(const Json& request, const Game& game) const;
  /// Analyses or reviews, in turn with other requests. A later one of the same `client` cancels it.
  Json think(const Json& request, bool reviews);

  Catalogue catalogue_;
  Compute compute_;
  /// The threads that answer requests do not inherit `--encoding`.
  std::string character_set_ = InputEncoding::current();
  std::mutex games_mutex_;
  std::set<std::string> games_seen_;
  /// One search runs at a time, so `--threads` and `--memory` bound the server.
  std::mutex search_mutex_;
  Random random_;

  std::mutex clients_mutex_;
  std::map<std::string, std::weak_ptr<Call>> calls_by_client_;
};

}  // namespace orbital
