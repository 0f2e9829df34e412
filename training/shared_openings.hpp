#pragma once

#include "training/cluster/team.hpp"
#include "training/match/doubt.hpp"

namespace orbital {

/// Every rank draws candidates for its share of a rating's openings.
Shortlists shared_shortlists(Team& team, const Task& task, int threads);

/// Another rank's part in that.
Json answer_openings(const Task& task, Share share, int threads);

}  // namespace orbital
