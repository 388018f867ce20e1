// Plays a roll well but not perfectly, in a time that grows only linearly with the number of skills.
//
// The relaxation tries every set of skills, so under a small node limit a party with many skills would seem weak. This
// player climbs instead: it adds or drops one skill at a time, and keeps each change that helps. The advisor's
// estimates of later rolls rest on it.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "chance/sampled_dice.hpp"
#include "moves/move.hpp"
#include "relaxation/skill_set_cache.hpp"
#include "relaxation/stage_search.hpp"

namespace odd {

class QuickPlayer {
  public:
    QuickPlayer(const Problem& problem, Scorer& scorer, SearchLimits& limits)
        : problem_(problem),
          scorer_(scorer),
          limits_(limits),
          builder_(problem, limits, 0),
          stages_(problem, scorer, limits) {}

    // Uses the skills that roll, and any others that the relaxation cannot model. Even if the search is stopped,
    // `plan` is a plan without chance for `state` as it then stands.
    void play(State& state, SampledDice dice, Plan& plan);
    // Improves `best` with the skills that the relaxation can model.
    void climb(const State& state, Plan& best);

  private:
    // For each skill, the index of the variant that is used, or UNUSED.
    using Choice = std::vector<int8_t>;
    static constexpr int8_t UNUSED = -1;

    Choice choose_free_skills(const State& state) const;
    bool try_choice(const State& state, const Choice& choice, Plan& best);
    bool try_changes(const State& state, Choice& choice, Plan& best, bool keeps_ties);
    void climb_on(const State& state, Plan& best);
    std::optional<Move> choose_move(const State& state, int skill, Score to_beat);
    Score probe(const Move& move, Score to_beat);

    const Problem& problem_;
    Scorer& scorer_;
    SearchLimits& limits_;
    SkillSetCache builder_;
    StageSearch stages_;
    std::map<Choice, std::optional<SkillSet>> sets_;
    Choice latest_;  // where the last climb ended
};

}  // namespace odd
