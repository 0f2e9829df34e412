// Gadis, the planetary draughts. The board is a reconstruction: see docs/games/gadis.md.

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/games/built_in.hpp"

namespace orbital {
namespace {

constexpr const char* kName = "gadis";

constexpr int kTracks = 4;
constexpr int kRim = 0;
constexpr int kNoTrack = 0;  // The rim never turns, so its number is free to mean "none".
constexpr std::array kTurnsLeftLevels{4, 16, 64};
constexpr int kLeadLevels = 3;

/// Holds a bit for each sector of a track.
using Ring = std::uint32_t;

enum Way { Inward, Outward, Clockwise, Anticlockwise, WayCount };

enum Plane {
  OwnPawns,
  EnemyPawns,
  OwnScored,
  EnemyScored,
  TwoPawns,
  OwnStartCells,
  EnemyStartCells,
  TrackB,
  TrackC,
  TrackD,
  TurningTrack,
  Ahead,
  Behind = Ahead + kLeadLevels,
  FewTurnsLeft = Behind + kLeadLevels,
  OwnReach = FewTurnsLeft + kTurnsLeftLevels.size(),
  EnemyReach,
  OwnAttacked,
  EnemyAttacked,
};

/// An action is `way * cells + from`, where a cell is `track * sectors + sector`; then come `cw`
/// and `ccw`. Where half a turn of the rim swaps the colours, Black sees the board from his side.
class GadisRules {
 public:
  /// Holds the board as the mover sees it.
  struct Position {
    std::array<Ring, kTracks> own{};
    std::array<Ring, kTracks> enemy{};
    Ring doubled = 0;  ///< The start cells that hold two pawns.
    Side mover = Side::White;
    std::uint8_t turning = kNoTrack;
    std::uint16_t padding = 0;
  };

  static GameInfo info() {
    return {kName,
            "planetary draughts on turning tracks (the board is a reconstruction)",
            {Option::text(
                 "rim", {"WWWWW.BBBBB.", "WW..BB..", "WBWB", "W.WB..B", "WWWWWWWWW...BBBBBBBBB..."},
                 "a letter for each of 4 to 24 sectors: W or B a start cell, . ordinary"),
             Option::choice("capacity", {"2", "1"}, "how many pawns may score on one start cell"),
             Option::max_turns()}};
  }

  explicit GadisRules(const GameOptions& options)
      : rim_(checked_rim(options.text("rim"))),
        sectors_(static_cast<int>(rim_.size())),
        cells_(kTracks * sectors_),
        capacity_(options.integer("capacity")),
        max_turns_(options.integer("max_turns")),
        ring_(first_bits(sectors_)) {
    const Ring white = ring_of(rim_, "W");
    const Ring black = ring_of(rim_, "B");
    if (sectors_ % 2 == 0 && rotated(white, sectors_ / 2) == black) view_shift_ = sectors_ / 2;
    own_starts_ = {white, rotated(black, view_shift_)};
    enemy_starts_ = {black, rotated(white, view_shift_)};
    ordinary_ = ring_ & ~(white | black);
  }

  Layout layout() const {
    return {.rows = kTracks,
            .columns = sectors_,
            .wraps = true,
            .planes = {"own pawns",
                       "enemy pawns",
                       "own scored pawns",
                       "enemy scored pawns",
                       "two pawns",
                       "own start cells",
                       "enemy start cells",
                       "track b",
                       "track c",
                       "track d",
                       "track to turn",
                       "ahead by 1",
                       "ahead by 2",
                       "ahead by 3",
                       "behind by 1",
                       "behind by 2",
                       "behind by 3",
                       "at most 4 turns left",
                       "at most 16 turns left",
                       "at most 64 turns left",
                       "cells own pawns reach",
                       "cells enemy pawns reach",
                       "own pawns attacked",
                       "enemy pawns attacked"},
            .action_planes = {"inward", "outward", "clockwise", "anticlockwise"},
            .extra_actions = {"cw", "ccw"}};
  }

  /// Every rotation or mirror that keeps the rim's pattern is a symmetry.
  std::vector<Symmetry> symmetries() const {
    std::vector<Symmetry> found;
    for (int shift = 0; shift < sectors_; ++shift) {
      if (shift > 0) add_if_symmetry(found, shift, false);
      add_if_symmetry(found, shift, true);
    }
    return found;
  }
  HistoryRules history_rules() const { return {Repetition::EndsGame, max_turns_}; }

  Position start() const {
    return {.own = {own_starts_[0]}, .enemy = {enemy_starts_[0]}, .doubled = ring_ & ~ordinary_};
  }
  static Side to_move(const Position& position) { return position.mover; }

  Position parse(const PositionText& text) const {
    text.expect_board(kTracks, sectors_, "wbWB");
    Position position;
    position.turning = text.phase_among({"move", "turn:b", "turn:c", "turn:d"});
    for (int track = 0; track < kTracks; ++track) {
      position.own[track] = ring_of(text.rows[track], "wW");
      position.enemy[track] = ring_of(text.rows[track], "bB");
      const Ring doubled = ring_of(text.rows[track], "WB");
      if (const Ring wrong = doubled & (track == kRim ? ordinary_ : ring_); wrong != 0) {
        throw InputError(fmt::format("{} holds two pawns, but is no start cell",
                                     name_of_cell(track, std::countr_zero(wrong))));
      }
      position.doubled |= doubled;
    }
    check_counts(position);
    if (text.side == Side::Black) change_sides(position);
    return position;
  }

  PositionText format(Position position) const {
    PositionText text = PositionText::empty(
        kTracks, sectors_, position.mover,
        position.turning == kNoTrack ? "move" : fmt::format("turn:{}", letter(position.turning)));
    if (position.mover == Side::Black) change_sides(position);
    for (int track = 0; track < kTracks; ++track) {
      const auto write = [&](Ring pawns, char one, char two) {
        for_each_cell(pawns, [&](int sector) {
          text.rows[track][sector] =
              track == kRim && has_cell(position.doubled, sector) ? two : one;
        });
      };
      write(position.own[track], 'w', 'W');
      write(position.enemy[track], 'b', 'B');
    }
    return text;
  }

  std::optional<Side> leader(const Position& position) const {
    const int lead = own_score(position) - enemy_score(position);
    if (lead == 0) return std::nullopt;
    return lead > 0 ? position.mover : opponent(position.mover);
  }

  std::optional<Result> result(const Position& position) const {
    if (!is_out_of_pawns(position)) return std::nullopt;
    const std::optional<Side> winner = leader(position);
    return winner ? Result::win(*winner, "no_pawns") : Result::draw("no_pawns");
  }

  void legal_actions(const Position& position, ActionList& legal) const {
    if (position.turning != kNoTrack) {
      legal.add(WayCount * cells_);
      legal.add(WayCount * cells_ + 1);
      return;
    }
    add_captures(position, legal);
    if (!legal.empty()) return;
    std::array<Ring, kTracks> targets;
    for (int track = 0; track < kTracks; ++track) {
      targets[track] = ring_ & ~(position.own[track] | position.enemy[track]);
    }
    if (capacity_ == 2) targets[kRim] |= own_scored(position) & ~position.doubled;
    targets[kRim] &= ~own_starts(position);
    add_moves_to(targets, position, legal);
  }

  void play(Position& position, Action action) const {
    if (position.turning != kNoTrack) {
      const int shift = action == WayCount * cells_ ? 1 : sectors_ - 1;
      const int track = std::exchange(position.turning, kNoTrack);
      position.own[track] = rotated(position.own[track], shift);
      position.enemy[track] = rotated(position.enemy[track], shift);
      change_sides(position);
      return;
    }
    const Move move = decode(action);
    const Ring from = Ring{1} << move.from_sector;
    const Ring to = Ring{1} << move.to_sector;
    const bool leaves_twin = move.from_track == kRim && (position.doubled & from) != 0;
    (leaves_twin ? position.doubled : position.own[move.from_track]) &= ~from;
    if (move.to_track == kRim) position.doubled |= position.own[kRim] & to;
    position.own[move.to_track] |= to;
    position.enemy[move.to_track] &= ~to;
    if (move.to_track != move.from_track && move.to_track != kRim && !is_out_of_pawns(position)) {
      position.turning = move.to_track;
    } else {
      change_sides(position);
    }
  }

  std::string step_name(const Position& position, Action action) const {
    if (action >= WayCount * cells_) return action == WayCount * cells_ ? "cw" : "ccw";
    const Move move = decode(action);
    const int shift = position.mover == Side::Black ? view_shift_ : 0;
    return name_of_cell(move.from_track, (move.from_sector + shift) % sectors_) + "-" +
           name_of_cell(move.to_track, (move.to_sector + shift) % sectors_);
  }

  void encode(const Position& position, int turns_left, Encoding& encoding) const {
    encoding.mark_all(OwnPawns, position.own[kRim] & ~own_scored(position));
    encoding.mark_all(EnemyPawns, position.enemy[kRim] & ~enemy_scored(position));
    encoding.mark_all(OwnScored, own_scored(position));
    encoding.mark_all(EnemyScored, enemy_scored(position));
    encoding.mark_all(TwoPawns, position.doubled);
    encoding.mark_all(OwnStartCells, own_starts(position));
    encoding.mark_all(EnemyStartCells, enemy_starts(position));
    for (int track = 1; track < kTracks; ++track) {
      encoding.mark_all(OwnPawns, position.own[track], track * sectors_);
      encoding.mark_all(EnemyPawns, position.enemy[track], track * sectors_);
      encoding.mark_all(TrackB + track - 1, ring_, track * sectors_);
    }
    if (position.turning != kNoTrack) {
      encoding.mark_all(TurningTrack, ring_, position.turning * sectors_);
    }
    const int lead = own_score(position) - enemy_score(position);
    for (int level = 0; level < std::min(std::abs(lead), kLeadLevels); ++level) {
      encoding.fill((lead > 0 ? Ahead : Behind) + level);
    }
    for (int level = 0; level < std::ssize(kTurnsLeftLevels); ++level) {
      if (turns_left <= kTurnsLeftLevels[level]) encoding.fill(FewTurnsLeft + level);
    }
    encode_reach(position.own, own_scored(position), position.enemy, OwnReach, EnemyAttacked,
                 encoding);
    encode_reach(position.enemy, enemy_scored(position), position.own, EnemyReach, OwnAttacked,
                 encoding);
  }

  int heuristic(const Position& position) const {
    return 2 * (own_score(position) - enemy_score(position)) + pawn_count(position.own, position) -
           pawn_count(position.enemy, position);
  }

 protected:
  struct Move {
    int from_track;
    int from_sector;
    int to_track;
    int to_sector;
  };

  static std::string checked_rim(const std::string& rim) {
    const auto starts = std::ranges::count(rim, 'W');
    if (rim.size() < 4 || rim.size() > 24 || rim.find_first_not_of("WB.") != std::string::npos ||
        starts == 0 || starts != std::ranges::count(rim, 'B')) {
      throw InputError(
          "gadis: rim must be 4 to 24 of the letters W, B and '.', with as many W as B "
          "and at least one, not " +
          quote(rim));
    }
    return rim;
  }

  static Ring ring_of(const std::string& row, std::string_view letters) {
    Ring ring = 0;
    for (std::size_t sector = 0; sector < row.size(); ++sector) {
      if (letters.find(row[sector]) != std::string_view::npos) ring |= Ring{1} << sector;
    }
    return ring;
  }
  static char letter(int track) { return static_cast<char>('a' + track); }
  static std::string name_of_cell(int track, int sector) {
    return letter(track) + std::to_string(sector + 1);
  }

  /// Rotates clockwise. `shift` is from 0 to `sectors_`.
  Ring rotated(Ring ring, int shift) const {
    return ((ring << shift) | (ring >> (sectors_ - shift))) & ring_;
  }

  Ring own_starts(const Position& position) const { return own_starts_[index_of(position.mover)]; }
  Ring enemy_starts(const Position& position) const {
    return enemy_starts_[index_of(position.mover)];
  }
  Ring own_scored(const Position& position) const {
    return position.own[kRim] & enemy_starts(position);
  }
  Ring enemy_scored(const Position& position) const {
    return position.enemy[kRim] & own_starts(position);
  }
  static int pawns_on_rim(Ring cells, const Position& position) {
    return std::popcount(cells) + std::popcount(cells & position.doubled);
  }
  int own_score(const Position& position) const {
    return pawns_on_rim(own_scored(position), position);
  }
  int enemy_score(const Position& position) const {
    return pawns_on_rim(enemy_scored(position), position);
  }
  static int pawn_count(const std::array<Ring, kTracks>& pawns, const Position& position) {
    int count = pawns_on_rim(pawns[kRim], position);
    for (int track = 1; track < kTracks; ++track) count += std::popcount(pawns[track]);
    return count;
  }

  bool is_out_of_pawns(const Position& position) const {
    const auto none_left = [](const std::array<Ring, kTracks>& pawns, Ring scored) {
      return ((pawns[kRim] & ~scored) | pawns[1] | pawns[2] | pawns[3]) == 0;
    };
    return none_left(position.own, own_scored(position)) ||
           none_left(position.enemy, enemy_scored(position));
  }

  /// `position` is as White sees it.
  void check_counts(const Position& position) const {
    const int most = 2 * std::popcount(own_starts(position));
    const int white = pawn_count(position.own, position);
    const int black = pawn_count(position.enemy, position);
    if (white > most || black > most) {
      throw InputError(fmt::format("each side has at most {} pawns, but white has {} and black {}",
                                   most, white, black));
    }
    const Ring crowded = position.doubled & (own_scored(position) | enemy_scored(position));
    if (capacity_ == 1 && crowded != 0) {
      throw InputError(fmt::format("{} holds two scored pawns, but capacity is 1",
                                   name_of_cell(kRim, std::countr_zero(crowded))));
    }
  }

  void add_captures(const Position& position, ActionList& legal) const {
    std::array<Ring, kTracks> targets = position.enemy;
    targets[kRim] &= ordinary_;
    add_moves_to(targets, position, legal);
  }

  void add_moves_to(const std::array<Ring, kTracks>& targets, const Position& position,
                    ActionList& legal) const {
    for (int track = 0; track < kTracks; ++track) {
      const Ring pawns = position.own[track] & (track == kRim ? ~own_scored(position) : ring_);
      const auto add = [&](Way way, Ring able) {
        for_each_cell(pawns & able,
                      [&](int sector) { legal.add(way * cells_ + track * sectors_ + sector); });
      };
      if (track + 1 < kTracks) add(Inward, targets[track + 1]);
      if (track > kRim) add(Outward, targets[track - 1]);
      add(Clockwise, rotated(targets[track], sectors_ - 1));
      add(Anticlockwise, rotated(targets[track], 1));
    }
  }

  /// Marks the ordinary cells that unscored `pawns` touch, and the `prey` on them.
  void encode_reach(std::array<Ring, kTracks> pawns, Ring scored,
                    const std::array<Ring, kTracks>& prey, Plane reach_plane, Plane prey_plane,
                    Encoding& encoding) const {
    pawns[kRim] &= ~scored;
    for (int track = 0; track < kTracks; ++track) {
      Ring reach = rotated(pawns[track], 1) | rotated(pawns[track], sectors_ - 1);
      if (track + 1 < kTracks) reach |= pawns[track + 1];
      reach = track == kRim ? reach & ordinary_ : reach | pawns[track - 1];
      encoding.mark_all(reach_plane, reach, track * sectors_);
      encoding.mark_all(prey_plane, reach & prey[track], track * sectors_);
    }
  }

  Move decode(Action action) const {
    const int row = action / sectors_;
    const int sector = action % sectors_;
    const int track = row % kTracks;
    switch (row / kTracks) {
      case Inward:
        return {track, sector, track + 1, sector};
      case Outward:
        return {track, sector, track - 1, sector};
      case Clockwise:
        return {track, sector, track, sector + 1 == sectors_ ? 0 : sector + 1};
      default:
        return {track, sector, track, (sector == 0 ? sectors_ : sector) - 1};
    }
  }

  void change_sides(Position& position) const {
    for (int track = 0; track < kTracks; ++track) {
      const Ring own = position.own[track];
      position.own[track] = rotated(position.enemy[track], view_shift_);
      position.enemy[track] = rotated(own, view_shift_);
    }
    position.doubled = rotated(position.doubled, view_shift_);
    position.mover = opponent(position.mover);
  }

  void add_if_symmetry(std::vector<Symmetry>& found, int shift, bool mirrored) const {
    std::vector<int> cells(cells_);
    for (int cell = 0; cell < cells_; ++cell) {
      const int sector = cell % sectors_;
      const int image = (shift + (mirrored ? sectors_ - sector : sector)) % sectors_;
      if (rim_[image] != rim_[sector]) return;
      cells[cell] = cell - sector + image;
    }
    std::vector<int> ways{Inward, Outward, Clockwise, Anticlockwise};
    if (mirrored) std::swap(ways[Clockwise], ways[Anticlockwise]);
    Symmetry& symmetry = found.emplace_back(Symmetry::of_cells(layout(), std::move(cells), ways));
    if (mirrored) std::swap(symmetry.actions[WayCount * cells_], symmetry.actions.back());
  }

  std::string rim_;
  int sectors_;
  int cells_;
  int capacity_;
  int max_turns_;
  Ring ring_;
  Ring ordinary_ = 0;
  int view_shift_ = 0;
  /// The start cells are indexed by the mover, and lie in his view.
  std::array<Ring, 2> own_starts_{};
  std::array<Ring, 2> enemy_starts_{};
};

constexpr const char* kRulesText =
    R"(Bring your pawns to your opponent's start cells on the rim. There each **scores**, and stays. A cell takes {}, once its owner's pawns have left.

- Move a pawn one cell: along its track, inward or outward. It never enters your own start cells.
- Capture a pawn by moving onto it. If you can capture, **you must**. Pawns on start cells are safe.
- When your pawn enters another inner track, turn that track by one cell, with all its pawns.

The game ends when a player has no pawn left to move, at the third repetition, or after {} turns. **The higher score wins.**)";

struct Gadis : GadisRules {
  using GadisRules::GadisRules;

  GameOffers offers() const {
    return {.rules = fmt::format(kRulesText, capacity_ == 2 ? "two" : "one", max_turns_),
            .homes = rim_,
            .has_rings = true,
            .turning_steps = {{"cw", 1}, {"ccw", -1}},
            .picture_steps = "a3-b3",
            .picture_caption = "White has moved inward, and must now turn track b."};
  }

  Remarks remarks(const Position& position) const {
    Position white = position;
    if (position.mover == Side::Black) change_sides(white);
    const bool has_pawns = pawn_count(white.own, white) > own_score(white);
    Remarks made{fmt::format("Scored: White {}, Black {}.", own_score(white), enemy_score(white)),
                 "Move a pawn.",
                 fmt::format("{} has no pawn left to move", has_pawns ? "Black" : "White")};
    made.count =
        fmt::format("{} to {} in pawns scored", std::max(own_score(white), enemy_score(white)),
                    std::min(own_score(white), enemy_score(white)));
    ActionList captures;
    add_captures(position, captures);
    if (!captures.empty()) made.task = "A capture is forced.";
    if (position.turning != kNoTrack)
      made.task = fmt::format("Turn track {}.", letter(position.turning));
    return made;
  }

  std::string drawing(Position position) const {
    const PositionText text = format(position);
    const auto line = [&](const std::string& label, auto cell_text, std::string_view remark) {
      std::string drawn = fmt::format("{:>6} ", label);
      for (int sector = 0; sector < sectors_; ++sector) {
        drawn += fmt::format("{:>3}", cell_text(sector));
      }
      return drawn + (remark.empty() ? "" : "   ") + std::string(remark) + '\n';
    };
    std::string drawn =
        line("sector", [](int sector) { return sector + 1; }, "clockwise, in a loop");
    drawn +=
        line("start", [&](int sector) { return rim_[sector] == '.' ? ' ' : rim_[sector]; }, "");
    for (int track = 0; track < kTracks; ++track) {
      const std::string_view remark = track == position.turning ? "must turn: cw or ccw" : "";
      drawn += line(
          {letter(track)}, [&](int sector) { return text.rows[track][sector]; },
          track == kRim ? "the rim; W and B are two pawns" : remark);
    }
    if (position.mover == Side::Black) change_sides(position);
    return drawn +
           fmt::format("scored: white {}, black {}\n", own_score(position), enemy_score(position));
  }
};

}  // namespace

GameType gadis_game() { return game_type<Gadis>(); }

}  // namespace orbital
