// What an outcome means at the table. `rules/aftermath.py` is the reference.
#pragma once

#include <optional>

#include "core/dice.hpp"
#include "core/outcome.hpp"

namespace odd {

struct HeroHealth {
    int left, max;
    int first_aid;  // what she heals with each potion that she drinks, Healing included
};

// What the player sees around the encounter.
struct Table {
    int tokens;
    int heroes_with_health = 0;  // 0 if health is not known
    BySeat<HeroHealth> health{};
    std::optional<int> life;  // the least damage that is fatal, given in place of health
    std::optional<int> deck;  // the cards above the stairs, unless the stairs are far
    int stairs = 0;           // the time tokens on them
};

struct Aftermath {
    int stairs_damage = 0;
    int healing = 0;  // the fewest tokens that keep every hero alive, or 0 on death
    bool death = false;
};

// The fewest tokens that Healing needs. Two heroes split the damage evenly, and assign the odd point and each point
// from the stairs as suits them best (R117, R128).
inline int count_healing(const Table& table, const Outcome& outcome, int stairs_damage) {
    const auto count_for = [&](int seat, int damage) {
        const HeroHealth& hero = table.health[seat];
        const int potions = seat ? outcome.partner_tokens : outcome.tokens - outcome.partner_tokens;
        const int left = std::min(hero.max, hero.left + hero.first_aid * potions) - damage;
        return left > 0 ? 0 : -left / (2 + hero.first_aid) + 1;
    };
    if (table.heroes_with_health == 1) return count_for(0, outcome.damage + stairs_damage);
    const int each = outcome.damage / 2, free = outcome.damage % 2 + stairs_damage;
    int fewest = count_for(0, each + free) + count_for(1, each);
    for (int partners = 1; partners <= free && fewest; ++partners)
        fewest = std::min(fewest, count_for(0, each + free - partners) + count_for(1, each + partners));
    return fewest;
}

inline Aftermath compute_aftermath(const Table& table, const Outcome& outcome) {
    const int stairs_damage = table.deck ? (table.stairs + std::max(0, outcome.time - *table.deck)) / 3 : 0;
    if (!table.heroes_with_health)
        return {stairs_damage, 0, table.life && outcome.damage + stairs_damage >= *table.life};
    const int healing = count_healing(table, outcome, stairs_damage);
    const bool death = healing > table.tokens - outcome.tokens;
    return {stairs_damage, death ? 0 : healing, death};
}

}  // namespace odd
