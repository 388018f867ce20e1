#include "api/requests.hpp"

#include "api/batch_solver.hpp"
#include "api/problem_reader.hpp"

namespace odd {

namespace {

// In the order of `LogEntry::Kind`.
constexpr std::string_view ENTRY_NAMES[] = {"place", "trade", "discard", "use", "variant",
                                            "pay",   "give",  "get",     "roll"};

// Writes the step that starts at the first entry. Its entries are all the rest.
void write_step(JsonWriter& out, std::span<const LogEntry> entries) {
    std::array<std::vector<int>, std::size(ENTRY_NAMES)> values;
    for (const auto [kind, value] : entries) {
        // A die that a skill makes and then takes again never shows in the step.
        std::vector<int>& gained = values[LogEntry::GET];
        if (const auto made = std::ranges::find(gained, value); kind == LogEntry::GIVE && made != gained.end())
            gained.erase(made);
        else
            values[kind].push_back(value);
    }
    out.key("do").string(ENTRY_NAMES[entries[0].kind]);
    if (entries[0].kind == LogEntry::PLACE) out.key("box").integer(entries[0].value);
    if (entries[0].kind == LogEntry::USE) out.key("skill").integer(entries[0].value);
    for (int variant : values[LogEntry::VARIANT]) out.key("variant").integer(variant);
    for (auto kind : {LogEntry::PAY, LogEntry::GIVE, LogEntry::GET, LogEntry::ROLL}) {
        if (values[kind].empty()) continue;
        if (kind != LogEntry::ROLL) std::ranges::sort(values[kind]);
        out.key(ENTRY_NAMES[kind]).array(values[kind], [&](int rank) { out.string(spell_die(Die::from_rank(rank))); });
    }
}

void write_steps(JsonWriter& out, const StepLog& log) {
    for (auto first = log.begin(); first != log.end();) {
        // Dice that go on one box in a row make one step.
        const auto end = std::find_if(first + 1, log.end(), [&](LogEntry entry) {
            const bool same_box =
                entry.kind == LogEntry::PLACE && first->kind == LogEntry::PLACE && entry.value == first->value;
            return entry.kind <= LogEntry::USE && !same_box;
        });
        out.object([&] { write_step(out, {first, end}); });
        first = end;
    }
}

void write_outcome(JsonWriter& out, OutcomeCode code) {
    const Outcome outcome = Outcome::decode(code);
    out.object([&] {
        if (outcome.damage) out.key("damage").integer(outcome.damage);
        if (outcome.time) out.key("time").integer(outcome.time);
        if (outcome.tokens) out.key("tokens").integer(outcome.tokens);
        if (!outcome.loot) out.key("loot").flag(outcome.loot);
        if (outcome.hits) out.key("hits").integer(outcome.hits);
        if (outcome.partner_tokens) out.key("partner_tokens").integer(outcome.partner_tokens);
    });
}

void write_frontier(JsonWriter& out, const Frontier& frontier) {
    out.array(frontier, [&](OutcomeCode code) { write_outcome(out, code); });
}

// Writes a list of pairs, each of an item and its probability.
void write_chances(JsonWriter& out, const auto& chances, auto write_item) {
    out.array(chances, [&](const auto& pair) {
        out.array([&] {
            write_item(out, pair.first);
            out.real(pair.second);
        });
    });
}

void write_distribution(JsonWriter& out, const Distribution& outcomes) { write_chances(out, outcomes, write_outcome); }

void answer_solve(Solver& solver, const Json& question, JsonWriter& out) {
    const Solver::Solution solution = solver.solve(question["rolling_with"].optional_number());
    out.key("steps").array([&] { write_steps(out, solution.steps); });
    write_distribution(out.key("outcomes"), solution.outcomes);
    out.key("proved").flag(solution.proved);
    out.key("bound").real(solution.bound.cost);
    out.key("sampled").integer(solution.samples);
    out.key("may_have_idle_steps").flag(solution.may_have_idle_steps);
}

// If time runs out, the reply lacks the result, or has only the samples that were finished.
void answer_batch(BatchSolver& solver, const Json& question, JsonWriter& out) {
    const std::string_view name = question["ask"].text();
    const PendingDice hand = read_hand(question["hand"]);
    const auto run_until_stopped = [&](auto work) {
        try {
            work();
        } catch (const SearchStopped&) {
        }
    };
    const auto write_samples = [&](std::string_view key, auto solve_sample, auto write) {
        const uint64_t seed = mix(question["seed"].number<uint64_t>()), end = question["end"].number<uint64_t>();
        out.key(key).array([&] {
            run_until_stopped([&] {
                for (uint64_t sample = question["first"].number<uint64_t>(); sample < end; ++sample)
                    write(out, (solver.*solve_sample)(hand, mix(seed, sample)));
            });
        });
    };
    if (name == "count_rolls") {
        out.key("rolls").integer(int64_t(solver.count_rolls(hand)));
    } else if (name == "solve_all_rolls") {
        const Share share{question["part"].number<uint64_t>(), question["parts"].number<uint64_t>()};
        if (share.index >= share.count) question["part"].fail();
        run_until_stopped([&] {
            const Distribution outcomes = solver.solve_all_rolls(hand, share);
            write_distribution(out.key("outcomes"), outcomes);
        });
    } else if (name == "find_all_frontiers") {
        run_until_stopped([&] {
            const auto frontiers = solver.find_all_frontiers(hand);
            write_chances(out.key("frontiers"), frontiers, write_frontier);
        });
    } else if (name == "solve_samples") {
        write_samples("sampled_outcomes", &BatchSolver::solve_sample, write_distribution);
    } else if (name == "estimate_samples") {
        write_samples("sampled_outcomes", &BatchSolver::estimate_sample, write_distribution);
    } else if (name == "find_sampled_frontiers") {
        write_samples("sampled_frontiers", &BatchSolver::find_sample_frontier, write_frontier);
    } else if (name == "play_samples") {
        write_samples("sampled_outcomes", &BatchSolver::play_sample, write_distribution);
    } else if (name == "play_sample_frontiers") {
        write_samples("sampled_frontiers", &BatchSolver::play_sample_frontier, write_frontier);
    } else {
        question["ask"].fail();
    }
    out.key("proved").flag(solver.is_proved());
}

}  // namespace

std::string answer(std::string_view text, std::function<double(const Outcome&)> objective,
                   std::function<bool()> is_cancelled) {
    const std::vector<Json> document = Json::parse(text);
    const Json &request = document[0], &question = request["question"], &limit = request["limit"];
    const double seconds =
        limit["microseconds"].is_null() ? HUGE_VAL : double(limit["microseconds"].number<int64_t>()) / 1e6;
    const uint64_t nodes = limit["nodes"].is_null() ? 0 : limit["nodes"].number<uint64_t>();
    const size_t max_bytes = size_t(std::min<uint64_t>(limit["memory_mb"].number<uint64_t>() << 20, SIZE_MAX));
    BatchSolver solver(read_problem(request), std::move(objective), {seconds, nodes, std::move(is_cancelled)},
                       max_bytes);
    JsonWriter out;
    out.object([&] {
        if (question["ask"].text() == "solve")
            answer_solve(solver, question, out);
        else
            answer_batch(solver, question, out);
        out.key("nodes").integer(int64_t(solver.nodes()));
    });
    return out.finish();
}

}  // namespace odd
