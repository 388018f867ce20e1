// The Python module `_kernel`. `calls.py` is its only caller, and `_kernel.pyi` gives its types.
#include <nanobind/nanobind.h>

#include "api/requests.hpp"
#include "core/state.hpp"

namespace nb = nanobind;
using namespace nb::literals;

namespace {

// The search runs without the GIL, so the callbacks take it themselves.
nb::bytes answer(nb::bytes request, nb::handle objective, nb::handle stop) {
    std::function<double(const odd::Outcome&)> compute_cost;
    if (!objective.is_none())
        compute_cost = [objective](const odd::Outcome& outcome) {
            const nb::gil_scoped_acquire gil;
            return nb::cast<double>(objective("damage"_a = outcome.damage, "time"_a = outcome.time,
                                              "tokens"_a = outcome.tokens, "loot"_a = outcome.loot,
                                              "hits"_a = outcome.hits, "partner_tokens"_a = outcome.partner_tokens));
        };
    const auto is_cancelled = [stop] {
        const nb::gil_scoped_acquire gil;
        if (PyErr_CheckSignals()) throw nb::python_error();
        return bool(nb::bool_(stop()));
    };
    const std::string_view text(request.c_str(), request.size());
    std::string reply;
    {
        const nb::gil_scoped_release unlocked;
        reply = odd::answer(text, compute_cost, is_cancelled);
    }
    return nb::bytes(reply.data(), reply.size());
}

}  // namespace

NB_MODULE(_kernel, module) {
    nb::set_leak_warnings(false);
    module.def("answer", &answer, "request"_a, "objective"_a.none(), "stop"_a);
    module.attr("BOX_CAPACITY") = odd::MAX_BOXES;
    module.attr("SKILL_CAPACITY") = odd::MAX_SKILLS;
    module.attr("SUPPLY_CAPACITY") = odd::MAX_SUPPLY;
}
