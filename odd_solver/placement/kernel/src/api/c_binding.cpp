// The kernel's entry point as a plain C function, for hosts other than CPython. The WebAssembly build exports it.
#include <cstdlib>
#include <cstring>
#include <new>

#include "api/requests.hpp"

extern "C" {

enum odd_status { ODD_ANSWERED = 0, ODD_FAILED = 1, ODD_OUT_OF_MEMORY = 2 };

typedef double (*odd_objective)(int damage, int time, int tokens, int loot, int hits, int partner_tokens);
typedef int (*odd_is_cancelled)(void);

// Answers a request as `odd::answer` does. Either callback may be null. `*text` receives the reply, or the reason for
// ODD_FAILED, and the caller passes it to `free`. It is null after ODD_OUT_OF_MEMORY.
odd_status odd_answer(const char* request, odd_objective objective, odd_is_cancelled is_cancelled, char** text) {
    const auto finish = [text](odd_status status, const char* result) {
        const size_t size = std::strlen(result) + 1;
        *text = static_cast<char*>(std::malloc(size));
        if (!*text) return ODD_OUT_OF_MEMORY;
        std::memcpy(*text, result, size);
        return status;
    };
    *text = nullptr;
    try {
        std::function<double(const odd::Outcome&)> compute_cost;
        if (objective)
            compute_cost = [objective](const odd::Outcome& outcome) {
                return objective(outcome.damage, outcome.time, outcome.tokens, outcome.loot, outcome.hits,
                                 outcome.partner_tokens);
            };
        const auto stop = [is_cancelled] { return is_cancelled && is_cancelled(); };
        return finish(ODD_ANSWERED, odd::answer(request, compute_cost, stop).c_str());
    } catch (const std::bad_alloc&) {
        return ODD_OUT_OF_MEMORY;
    } catch (const std::exception& error) {
        return finish(ODD_FAILED, error.what());
    }
}
}
