// The module `_kernel`. `calls.py` is its only caller, and `_kernel.pyi` gives its types.
#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "api/solver.hpp"

namespace nb = nanobind;
using namespace nb::literals;
using namespace odd;

namespace {

// A step's kind, its box or offer, its variant, and the ranks of the dice paid, given, got and rolled.
using Ranks = std::vector<int>;
using Row = std::tuple<int, int, int, Ranks, Ranks, Ranks, Ranks>;

std::vector<Row> rows_of(const Trail& trail) {
    std::vector<Row> rows;
    for (const Mark mark : trail) {
        const bool same_box = mark.kind == Mark::PLACE && !rows.empty() && std::get<0>(rows.back()) == Mark::PLACE &&
                              std::get<1>(rows.back()) == mark.value;
        if (mark.kind <= Mark::USE && !same_box)
            rows.emplace_back(mark.kind, mark.value, 0, Ranks{}, Ranks{}, Ranks{}, Ranks{});
        auto& [kind, index, variant, pay, give, get, roll] = rows.back();
        if (mark.kind == Mark::VARIANT) variant = mark.value;
        if (mark.kind == Mark::PAY) pay.push_back(mark.value);
        if (mark.kind == Mark::GET) get.push_back(mark.value);
        if (mark.kind == Mark::ROLL) roll.push_back(mark.value);
        if (mark.kind != Mark::GIVE) continue;
        // A die that the same skill has just made never shows in the step.
        if (const auto made = std::ranges::find(get, mark.value); made != get.end())
            get.erase(made);
        else
            give.push_back(mark.value);
    }
    return rows;
}

// The callbacks take the GIL themselves. The solver that holds them is made and destroyed with it held.
void construct(Solver* self, const std::vector<int64_t>& data, nb::object price, double seconds, uint64_t nodes,
               size_t memory_mb, nb::object stop) {
    Judge::Objective objective;
    if (!price.is_none())
        objective = [price](const Outcome& o) {
            const nb::gil_scoped_acquire gil;
            return nb::cast<double>(price(o.damage, o.time, o.tokens, o.loot, o.hits));
        };
    const auto interrupted = [stop] {
        const nb::gil_scoped_acquire gil;
        if (PyErr_CheckSignals()) throw nb::python_error();
        return bool(nb::bool_(stop()));
    };
    new (self) Solver(data, std::move(objective), Meter(seconds, nodes, interrupted), memory_mb << 20);
}

}  // namespace

NB_MODULE(_kernel, module) {
    nb::set_leak_warnings(false);
    const nb::call_guard<nb::gil_scoped_release> unlocked;
    nb::class_<Solver>(module, "Solver")
        .def("__init__", &construct, "data"_a, "price"_a.none(), "seconds"_a, "nodes"_a, "memory_mb"_a, "stop"_a)
        .def_prop_ro("nodes", &Solver::nodes)
        .def("count_rolls", &Solver::count_rolls, unlocked)
        .def(
            "solve",
            [](Solver& self, int only) {
                const Solver::Answer answer = self.solve(only);
                return std::tuple(rows_of(answer.steps), answer.outcomes, answer.proved, answer.bound, answer.rough);
            },
            unlocked)
        .def(
            "all_rolls",
            [](Solver& self, const Handful& hand, uint64_t part, uint64_t parts) {
                if (part >= parts) throw std::invalid_argument("there is no such part");
                const auto survey = self.all_rolls(hand, part, parts);
                return std::tuple(survey.result, survey.proved, survey.complete);
            },
            unlocked)
        .def(
            "all_frontiers",
            [](Solver& self, const Handful& hand) {
                const auto survey = self.all_frontiers(hand);
                const std::vector<std::pair<Frontier, double>> rows(survey.result.begin(), survey.result.end());
                return std::tuple(rows, survey.proved, survey.complete);
            },
            unlocked)
        .def(
            "sampled_rolls",
            [](Solver& self, const Handful& hand, uint64_t seed, uint64_t first, uint64_t end, bool quick) {
                const auto survey = self.sampled_rolls(hand, seed, first, end, quick);
                return std::pair(survey.result, survey.proved);
            },
            unlocked)
        .def(
            "sampled_frontiers",
            [](Solver& self, const Handful& hand, uint64_t seed, uint64_t first, uint64_t end) {
                const auto survey = self.sampled_frontiers(hand, seed, first, end);
                return std::pair(survey.result, survey.proved);
            },
            unlocked);
}
