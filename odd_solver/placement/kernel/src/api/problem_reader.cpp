#include "api/problem_reader.hpp"

#include "core/trade.hpp"

namespace odd {

namespace {

constexpr std::string_view COLOR_NAMES[] = {"S", "A", "M", "H"};
// In the order of `Effect::Kind`.
constexpr std::string_view EFFECT_NAMES[] = {"gain", "roll", "prevent", "raise", "set", "convert", "reroll"};
constexpr int MAX_LIST = 1000, MAX_HAND = 64, MAX_NEED = 30'000;

int read_number(const Json& json) { return json.number(); }

// Reads a list of indices as a set.
uint32_t read_bits(const Json& json) {
    uint32_t bits = 0;
    for (const Json& index : json) bits |= uint32_t{1} << index.number_up_to(31);
    return bits;
}

int read_colors(const Json& json) {
    int colors = 0;
    for (const Json& color : json) colors |= 1 << color.find_in(COLOR_NAMES);
    return colors;
}

Die read_die(const Json& json) {
    const int seat = json.text().starts_with('p');
    const std::string_view text = json.text().substr(seat);
    const int color = int(std::ranges::find(COLOR_NAMES, text.substr(0, 1)) - COLOR_NAMES);
    if (color == COLORS || text.size() < 2 || text[1] < '1' || text[1] > '6') json.fail();
    return {seat, text.ends_with(":armor") ? ARMOR : text.ends_with(":spell") ? SPELL : color, text[1] - '0'};
}

PendingDie read_pending_die(const Json& json) {
    return {json["seat"].number_up_to(1), json["color"].find_in(COLOR_NAMES), json["drop"].number()};
}

void read_picks(const Json& json, Effect& effect) {
    effect.colors = read_colors(json["colors"]);
    effect.faces = read_bits(json["faces"]) >> 1;
    effect.min_dice = json["min_dice"].number();
    if (!json["max_dice"].is_null()) effect.max_dice = json["max_dice"].number_up_to(Effect::ANY_NUMBER - 1);
    effect.every = json["every"].flag();
    effect.same_face = json["same_face"].flag();
}

Effect read_effect(const Json& json) {
    Effect effect;
    effect.kind = Effect::Kind(json["do"].find_in(EFFECT_NAMES));
    effect.seat = json["seat"].number_up_to(1);
    if (effect.picks_dice()) read_picks(json, effect);
    switch (effect.kind) {
        case Effect::GAIN:
            effect.gains = json["gains"].map(MAX_SUPPLY, read_die);
            break;
        case Effect::ROLL:
            effect.new_dice = json["new_dice"].map(MAX_SUPPLY, read_pending_die);
            break;
        case Effect::PREVENT:
            effect.prevented_damage = json["damage"].number();
            effect.prevented_time = json["time"].number();
            break;
        case Effect::RAISE:
            effect.raise_by = json["by"].number_up_to(5);
            break;
        case Effect::SET:
            effect.new_face = json["new_face"].number_up_to(6);
            break;
        case Effect::CONVERT:
            if (!json["new_face"].is_null()) effect.new_face = json["new_face"].number_up_to(6);
            if (!json["new_color"].is_null()) effect.new_color = json["new_color"].find_in(COLOR_NAMES);
            effect.copies = json["copies"].number();
            break;
        case Effect::REROLL:
            break;
    }
    return effect;
}

Variant read_variant(const Json& json) {
    return {json["number"].number_up_to(255), json["effects"].map(Variant::MAX_EFFECTS, read_effect)};
}

Skill read_skill(const Json& json) {
    Skill skill{.seat = json["seat"].number_up_to(1),
                .potion = json["potion"].flag(),
                .used_bit = json["used_bit"].number_up_to(MAX_SKILLS - 1),
                .cost_color = json["cost_color"].find_in(std::span(COLOR_NAMES).first(H)),
                .cost = json["cost"].number(),
                .time = json["time"].number(),
                .variants = json["variants"].map(MAX_LIST, read_variant)};
    for (const Variant& variant : skill.variants) {
        skill.rolls |= variant.rolls();
        for (const Effect& effect : variant.effects) skill.face_order = skill.face_order & effect.face_order();
        skill.prevents |= variant.any(&Effect::prevents);
    }
    return skill;
}

Box read_box(const Json& json) {
    return {read_colors(json["colors"]), json["wide"].flag(),           json["armor"].flag(),
            json["damage"].number(),     json["time"].number(),         json["hits"].number(),
            json["takes_heroic"].flag(), json["needs_first_die"].flag()};
}

void read_encounter(const Json& json, Problem& problem) {
    problem.boxes = json["boxes"].map(MAX_BOXES, read_box);
    for (size_t index = 0; index < problem.boxes.size(); ++index) {
        problem.armor_boxes |= BoxSet{problem.boxes[index].armor} << index;
        problem.first_die_boxes |= BoxSet{problem.boxes[index].needs_first_die} << index;
    }
    problem.trade_size = json["trade_size"].number_up_to(Trade::MAX_SIZE);

    problem.time_if_open = json["time_if_open"].number();
    problem.armor_guards_loot = json["armor_guards_loot"].flag();
    problem.open_skulls_heal = json["open_skulls_heal"].flag();
    problem.boss_health = json["boss_health"].number();
    problem.boss_damage = json["boss_damage"].number();
    problem.damage_at_time = json["damage_at_time"].map(MAX_LIST, read_number);
    problem.damage_at_damage = json["damage_at_damage"].map(MAX_LIST, read_number);
}

// The table lists only the faces that do not simply land as they were rolled.
LandingTable read_landings(const Json& json, Problem& problem) {
    LandingTable table;
    for (auto& color : table)
        for (int face = 1; face <= 6; ++face) color[face - 1] = {face, 0};
    for (const Json& entry : json) {
        const Die rolled = read_die(entry["rolled"]);
        const Landing landing{entry["face"].number_up_to(6), entry["time"].number()};
        table[color_of(rolled.suit)][rolled.face - 1] = landing;
        problem.rolling_costs_time |= landing.time > 0 && !problem.boss_health;
    }
    return table;
}

Table read_table(const Json& json) {
    const auto heroes = json["health"].map(2, [](const Json& hero) {
        return HeroHealth{hero["left"].number(), hero["max"].number(), hero["first_aid"].number()};
    });
    Table table{.tokens = json["tokens"].number(),
                .heroes_with_health = int(heroes.size()),
                .life = json["life"].optional_number(),
                .deck = json["deck"].optional_number(),
                .stairs = json["stairs"].number()};
    std::ranges::copy(heroes, table.health.begin());
    return table;
}

void read_scene(const Json& json, Problem& problem) {
    read_encounter(json["encounter"], problem);
    problem.opening_landings = read_landings(json["landings"]["opening"], problem);
    problem.skill_landings = read_landings(json["landings"]["by_skill"], problem);
    problem.seats = json["seats"].number_up_to(2);
    problem.table = read_table(json["table"]);
    problem.tracks_drinker = json["tracks_drinker"].flag();
    if (const Json& guard = json["guard"]; !guard.is_null())
        problem.guard = {guard["prevent"].number(), guard["swap"].number(), guard["swap_up_to"].number(),
                         guard["halve"].flag(), guard["time"].number()};
    problem.bars_prevention = json["bars_prevention"].flag();
    problem.repeat_potions = json["repeat_potions"].flag();
    problem.skills = json["skills"].map(MAX_SKILLS, read_skill);
    std::ranges::copy(json["supply"].map(COLORS, [](const Json& total) { return total.number_up_to(MAX_SUPPLY); }),
                      problem.start.unplaced.begin());
}

void read_progress(const Json& json, Problem& problem) {
    State& state = problem.start;
    for (Die die : json["pool"].map(MAX_SUPPLY, read_die)) state.pool.add(die);
    for (const Json& box : json["placed"])
        for (const Json& die : box) --state.unplaced[color_of(read_die(die).suit)];
    std::ranges::copy(json["need"].map(MAX_BOXES, [](const Json& need) { return need.number_up_to(MAX_NEED); }),
                      state.need.begin());
    state.first_die_paid = read_bits(json["first_die_paid"]);
    state.used = read_bits(json["used"]);
    state.tally = {json["prevented_damage"].number(), json["prevented_time"].number(), json["spent_time"].number(),
                   json["spent_tokens"].number<int16_t>(), json["partner_tokens"].number<int16_t>()};
    problem.rolling = json["rolling"].map(MAX_SUPPLY, read_pending_die);
    problem.queued = json["queued"].map(MAX_SUPPLY, read_pending_die);
}

void read_goal(const Json& json, Problem& problem) {
    const auto weight = [&](std::string_view name) { return double(json["weights"][name].number<int64_t>()); };
    problem.weights = {weight("damage"), weight("time"),  weight("token"), weight("loot"),
                       weight("hit"),    weight("death"), weight("kill"),  weight("healing")};
    problem.required = read_bits(json["cover"]);
    problem.max_damage = json["max_damage"].optional_number();
    problem.max_time = json["max_time"].optional_number();
    for (const Json& plan : json["excluded"]) {
        const Json& outcome = plan["outcome"];
        problem.excluded.push_back({read_bits(plan["covered"]),
                                    {outcome["damage"].number(), outcome["time"].number(), outcome["tokens"].number(),
                                     outcome["loot"].flag(), outcome["hits"].number()}});
    }
}

}  // namespace

Problem read_problem(const Json& request) {
    Problem problem;
    read_scene(request["scene"], problem);
    read_progress(request["progress"], problem);
    read_goal(request["goal"], problem);
    return problem;
}

PendingDice read_hand(const Json& hand) {
    const auto read_counts = [](const Json& hero) {
        return hero.map(COLORS, [](const Json& count) { return count.number_up_to(MAX_HAND); });
    };
    PendingDice dice;
    for (int seat = 0; const std::vector<int>& counts : hand.map(2, read_counts)) {
        for (int color = 0; color < int(counts.size()); ++color)
            dice.insert(dice.end(), counts[color], {seat, color, 0});
        ++seat;
    }
    if (dice.size() > MAX_HAND) hand.fail();
    return dice;
}

std::string spell_die(Die die) {
    std::string text = die.seat ? "p" : "";
    (text += COLOR_NAMES[color_of(die.suit)]) += char('0' + die.face);
    return text + (die.suit == ARMOR ? ":armor" : die.suit == SPELL ? ":spell" : "");
}

}  // namespace odd
